// Imports an ONNX file. Its mutator knows the schema, since parsing bytes is protobuf's job.
#include "frontend/import/onnx/operators.h"
#include "tests/fuzz/importing.h"
#include "tests/fuzz/support.h"

#include <onnx/onnx_pb.h>

#include <cmath>

namespace {

namespace pb = google::protobuf;
using Field = pb::FieldDescriptor;

class Mutator {
public:
  Mutator(onnx::ModelProto& model, unsigned seed) : model_(model), seed_(seed) { collect(model); }

  void mutate() {
    pb::Message& message = pick_message();
    auto* tensor = dynamic_cast<onnx::TensorProto*>(&message);
    if (size_t way = pick(16); way < 2 && model_.graph().input_size() > 0)
      fix_input();
    else if (way < 4 && model_.graph().node_size() > 0)
      change_node(*model_.mutable_graph()->mutable_node(pick(model_.graph().node_size())));
    else if (way < 12 && tensor)
      fill(*tensor);
    else
      change_field(message);
  }

private:
  int pick(size_t count) { return static_cast<int>(fuzz_pick(&seed_, count)); }
  std::int64_t integer() { return fuzz_edge_number(&seed_); }
  double real() {
    constexpr double special[] = {0.5, 1e-30, 1e30, -0.0, INFINITY, -INFINITY, NAN};
    return pick(2) ? static_cast<double>(integer()) : special[pick(std::size(special))];
  }

  /// Attributes and tensors steer the operators, so they get a second and a third chance.
  pb::Message& pick_message() {
    for (int chances = 2;; --chances) {
      pb::Message* message = messages_[pick(messages_.size())];
      if (chances == 0 || dynamic_cast<onnx::AttributeProto*>(message) ||
          dynamic_cast<onnx::TensorProto*>(message))
        return *message;
    }
  }

  std::string text(std::string old) {
    if (pick(4) != 0)
      return texts_[pick(texts_.size())];
    size_t size = std::max<size_t>(old.size(), 1);
    old.resize(size + 8);
    old.resize(LLVMFuzzerMutate(reinterpret_cast<uint8_t*>(old.data()), size, old.size()));
    return old;
  }

  void collect(pb::Message& message) {
    messages_.push_back(&message);
    const pb::Reflection& access = *message.GetReflection();
    // The importer does not read the types of outputs, which are half of a small model.
    if (auto* graph = dynamic_cast<onnx::GraphProto*>(&message)) {
      graph->clear_value_info();
      for (onnx::ValueInfoProto& output : *graph->mutable_output())
        output.clear_type();
    }
    std::vector<const Field*> fields;
    access.ListFields(message, &fields);
    for (const Field* field : fields) {
      bool is_list = field->is_repeated();
      for (int i = 0; i < (is_list ? access.FieldSize(message, field) : 1); ++i) {
        if (field->type() == Field::TYPE_MESSAGE)
          collect(*(is_list ? access.MutableRepeatedMessage(&message, field, i)
                            : access.MutableMessage(&message, field)));
        else if (field->type() == Field::TYPE_STRING)
          texts_.push_back(is_list ? access.GetRepeatedString(message, field, i)
                                   : access.GetString(message, field));
      }
    }
  }

  /// Gives it as many numbers as its shape asks for, and sometimes another shape first.
  void fill(onnx::TensorProto& tensor) {
    if (pick(4) == 0) {
      tensor.clear_dims();
      for (int rank = pick(3); rank > 0; --rank)
        tensor.add_dims(pick(9));
    }
    double count = 1;
    for (std::int64_t extent : tensor.dims())
      count *= static_cast<double>(extent);
    std::optional<ingot::DType> dtype = ingot::onnx::Element{tensor.data_type()}.dtype();
    if (!dtype || !(count >= 0 && count <= 256))
      return;
    size_t width = ingot::onnx::element_bytes(*dtype);
    std::string& bytes = *tensor.mutable_raw_data();
    size_t kept = bytes.size() / width;
    bytes.resize(static_cast<size_t>(count) * width);
    for (size_t i = 0; i < bytes.size() / width; ++i) {
      if (i < kept && pick(kept) != 0)
        continue;
      std::int64_t bits = pick(2) ? pick(4) : integer();
      if (*dtype == ingot::f32)
        bits = std::bit_cast<std::int32_t>(static_cast<float>(pick(2) ? pick(4) : real()));
      std::memcpy(&bytes[i * width], &bits, width);
    }
  }

  /// Makes an input an initialiser, as an operator's axes and sizes have to be.
  void fix_input() {
    onnx::GraphProto& graph = *model_.mutable_graph();
    int position = pick(2) ? graph.input_size() - 1 : pick(graph.input_size());
    const onnx::ValueInfoProto& input = graph.input(position);
    onnx::TensorProto& tensor = *graph.add_initializer();
    tensor.set_name(input.name());
    tensor.set_data_type(input.type().tensor_type().elem_type());
    for (const auto& extent : input.type().tensor_type().shape().dim())
      tensor.add_dims(extent.dim_value());
    fill(tensor);
    graph.mutable_input()->DeleteSubrange(position, 1);
  }

  /// Gives it another operator, or puts one before an input.
  void change_node(onnx::NodeProto& node) {
    const auto& operators = ingot::onnx::all_operators();
    const std::string& op = std::next(operators.begin(), pick(operators.size()))->first;
    if (node.input_size() == 0 || pick(2) == 0)
      return node.set_op_type(op);
    std::string& input = *node.mutable_input(pick(node.input_size()));
    onnx::NodeProto& added = *model_.mutable_graph()->add_node();
    added.set_op_type(pick(4) == 0 ? "Shape" : op);
    for (int count = pick(2); count >= 0; --count)
      added.add_input(input);
    input = "n" + std::to_string(pick(1000));
    added.add_output(input);
  }

  void change_field(pb::Message& message) {
    const pb::Reflection& access = *message.GetReflection();
    std::vector<const Field*> fields;
    access.ListFields(message, &fields);
    // Without its name or its type, an attribute is only ignored.
    if (pick(4) != 0)
      std::erase_if(fields, [](auto* f) { return f->name() == "name" || f->name() == "type"; });
    const pb::Descriptor& type = *message.GetDescriptor();
    const Field* field = fields.empty() || pick(5) == 0 ? type.field(pick(type.field_count()))
                                                        : fields[pick(fields.size())];
    if (!field->is_repeated())
      return pick(10) == 0 ? access.ClearField(&message, field) : write(message, field);
    // A list gains a value, loses one, or both.
    int size = access.FieldSize(message, field), way = size == 0 ? 0 : pick(4);
    if (way != 1)
      write(message, field);
    if (way != 0) {
      access.SwapElements(&message, field, pick(size), access.FieldSize(message, field) - 1);
      access.RemoveLast(&message, field);
    }
  }

  /// Sets a field, or appends to it.
  void write(pb::Message& message, const Field* field) {
    using Access = pb::Reflection;
    const Access& access = *message.GetReflection();
    bool is_list = field->is_repeated();
    auto put = [&](auto add, auto set, auto value) {
      (access.*(is_list ? add : set))(&message, field, std::move(value));
    };
    switch (field->cpp_type()) {
    case Field::CPPTYPE_INT32:
      return put(&Access::AddInt32, &Access::SetInt32, pick(28));
    case Field::CPPTYPE_INT64:
      return put(&Access::AddInt64, &Access::SetInt64,
                 field->name() == "version" ? pick(28) : integer());
    case Field::CPPTYPE_UINT64:
      return put(&Access::AddUInt64, &Access::SetUInt64, integer());
    case Field::CPPTYPE_FLOAT:
      return put(&Access::AddFloat, &Access::SetFloat, static_cast<float>(real()));
    case Field::CPPTYPE_DOUBLE:
      return put(&Access::AddDouble, &Access::SetDouble, real());
    case Field::CPPTYPE_ENUM:
      return put(&Access::AddEnum, &Access::SetEnum,
                 field->enum_type()->value(pick(field->enum_type()->value_count())));
    case Field::CPPTYPE_STRING:
      return put(&Access::AddString, &Access::SetString,
                 text(is_list ? "" : access.GetString(message, field)));
    default:
      // A copy of some message of its type, which may hold this one.
      pb::Message* copy = access.GetMessageFactory()->GetPrototype(field->message_type())->New();
      std::vector<pb::Message*> alike = messages_;
      std::erase_if(alike, [&](auto* m) { return m->GetDescriptor() != field->message_type(); });
      if (!alike.empty())
        copy->CopyFrom(*alike[pick(alike.size())]);
      return is_list ? access.AddAllocatedMessage(&message, field, copy)
                     : access.SetAllocatedMessage(&message, copy, field);
    }
  }

  onnx::ModelProto& model_;
  unsigned seed_;
  std::vector<pb::Message*> messages_;
  std::vector<std::string> texts_ = {""};
};

size_t serialize(const onnx::ModelProto& model, uint8_t* to, size_t max_size) {
  return model.SerializeToArray(to, static_cast<int>(max_size)) ? model.ByteSizeLong() : 0;
}

} // namespace

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  ingot::fuzz::try_import(ingot::import_onnx, fuzz_file("m.onnx", data, size),
                          {.dtype = size % 8 == 0 ? ingot::f16 : ingot::f32});
  return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size, unsigned seed) {
  onnx::ModelProto model;
  if (fuzz_pick(&seed, 16) == 0 || !model.ParseFromArray(data, static_cast<int>(size)))
    return LLVMFuzzerMutate(data, size, max_size);
  Mutator(model, seed).mutate();
  return serialize(model, data, max_size);
}

/// Gives a node the attributes of one in another model, and sometimes its operator.
// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name.
extern "C" size_t LLVMFuzzerCustomCrossOver(const uint8_t* data, size_t size, const uint8_t* other,
                                            size_t other_size, uint8_t* to, size_t max_size,
                                            unsigned seed) {
  onnx::ModelProto model, donor;
  if (!model.ParseFromArray(data, static_cast<int>(size)) || model.graph().node_size() == 0 ||
      !donor.ParseFromArray(other, static_cast<int>(other_size)) || donor.graph().node_size() == 0)
    return 0;
  auto some_node = [&](onnx::ModelProto& from) -> onnx::NodeProto& {
    auto& nodes = *from.mutable_graph()->mutable_node();
    return nodes[static_cast<int>(fuzz_pick(&seed, nodes.size()))];
  };
  onnx::NodeProto &node = some_node(model), &given = some_node(donor);
  node.mutable_attribute()->MergeFrom(given.attribute());
  if (fuzz_pick(&seed, 2) == 0)
    node.set_op_type(given.op_type());
  return serialize(model, to, max_size);
}
