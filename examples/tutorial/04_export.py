import torch

net = torch.nn.Sequential(torch.nn.Linear(2, 2), torch.nn.ReLU(), torch.nn.Linear(2, 1))
weights = {"0.weight": [[1, 1], [1, 1]], "0.bias": [0, -1], "2.weight": [[1, -2]], "2.bias": [0]}
net.load_state_dict({name: torch.tensor(value) for name, value in weights.items()})
torch.onnx.export(
    net,
    (torch.zeros(4, 2),),
    "04_xor.onnx",
    input_names=["bits"],
    output_names=["xor"],
    dynamic_axes={"bits": {0: "batch"}},
    dynamo=False,
)
