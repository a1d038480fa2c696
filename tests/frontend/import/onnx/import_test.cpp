// What results alone do not show of the ONNX importer. Models are written in ONNX's text syntax.
#include "frontend/import/onnx/operators.h"
#include "tests/support/backends.h"
#include "tests/tools/programs.h"

#include <ingot/ingot.h>
#include <ingot/interpreter.h>
#include <onnx/defs/parser.h>

#include <regex>

namespace ingot::testing {
namespace {

namespace fs = std::filesystem;
namespace proto = ::onnx;
using runtime::test::Arguments;
using runtime::test::operator+; // NOLINT(misc-unused-using-decls): it is used
using ::testing::AllOf;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::FloatEq;
using ::testing::HasSubstr;
using ::testing::Not;

class Onnx : public runtime::test::Programs {
protected:
  static proto::ModelProto parse(const std::string& graph, int opset = 13) {
    proto::ModelProto model;
    std::string text =
        "<ir_version: 8, opset_import: [\"\": " + std::to_string(opset) + "]> net " + graph;
    if (auto status = proto::OnnxParser::Parse(model, text.c_str()); !status.IsOK())
      throw std::invalid_argument(status.ErrorMessage());
    return model;
  }

  static void save(const proto::ModelProto& model) {
    write("my modèl/net.onnx", model.SerializeAsString());
  }

  static Module import(const std::string& graph, int opset = 13,
                       const ImportOptions& options = {}) {
    save(parse(graph, opset));
    return import_onnx(file, options).module;
  }

  static Array output(const Module& module, const Array& x) {
    return runtime::Context(compile(module).load()).call("main", {{"x", x}}).at("y");
  }

  static Arguments command() { return ingot({"compile", file, "-o", "out"}); }

  std::string error_for(const proto::ModelProto& model) const {
    save(model);
    std::string message = error_of(command());
    EXPECT_FALSE(fs::exists("out"));
    return message;
  }

  /// y = x * w, with w = [2, 3] in this file.
  static proto::ModelProto with_external_data(const std::string& location) {
    proto::ModelProto model =
        parse("(float[2] x) => (float[2] y) <float[2] w = {0, 0}> { y = Mul(x, w) }");
    proto::TensorProto& w = *model.mutable_graph()->mutable_initializer(0);
    w.clear_float_data();
    w.set_data_location(proto::TensorProto::EXTERNAL);
    for (auto [key, value] : {std::pair("location", location), {"offset", "4"}}) {
      w.add_external_data()->set_key(key);
      w.mutable_external_data()->rbegin()->set_value(value);
    }
    return model;
  }

  static void write_data(const fs::path& path) {
    const float values[] = {1, 2, 3};
    write(path, {reinterpret_cast<const char*>(values), sizeof values});
  }

  static constexpr const char* file = "my modèl/net.onnx";
};

TEST_F(Onnx, GivesEachOpsetItsMeaning) {
  const std::string softmax = "(float[1,2,3] x) => (float[1,2,3] y) { y = Softmax(x) }";
  const Array zeros(f32, {1, 2, 3}), old = output(import(softmax, 11), zeros),
                                     current = output(import(softmax, 13), zeros);
  EXPECT_THAT(old.values<float>(), Each(FloatEq(1.0F / 6)));
  EXPECT_THAT(current.values<float>(), Each(FloatEq(1.0F / 3)));
}

TEST_F(Onnx, KeepsALossyCastAndAZeroPad) {
  const Array flags =
      output(import("(float[2] x) => (bool[2] y) { i = Cast<to = 6>(x) y = Cast<to = 9>(i) }"),
             make_array(f32, {2}, {0.75, 1.5}));
  EXPECT_THAT(flags.values<bool>(), ElementsAre(false, true));
  const Array maxima = output(import("(float[1,1,2] x) => (float[1,1,3] y) { p = Pad<pads = "
                                     "[0,0,1,0,0,1]>(x) y = MaxPool<kernel_shape = [2]>(p) }",
                                     10),
                              make_array(f32, {1, 1, 2}, {-1, -2}));
  EXPECT_THAT(maxima.values<float>(), ElementsAre(0, -1, 0));
}

TEST_F(Onnx, LeavesNoCodeForArithmeticOnShapes) {
  Module module = import(
      R"((float[batch,seq,6] x) => (float y) <int64[1] first = {0}, int64[1] second = {1}, int64[1] rest = {-1}> {
    s = Shape(x) b = Gather(s, first) t = Gather(s, second) n = Mul(b, t) c = Concat<axis = 0>(n, rest) y = Reshape(x, c) })");
  EXPECT_THAT(compiler::print_stage(module, "graph", {}),
              AllOf(HasSubstr("f32[batch*seq, 6]"), Not(HasSubstr("i64"))));
  EXPECT_TRUE(module.variables().empty());
}

TEST_F(Onnx, SortsInitialisersIntoParametersStateAndConstants) {
  Module module = import(
      R"((float[1,1] x) => (float y) <float[1] g = {1}, float[1] b = {0}, float[1] m = {0}, float[1] v = {1}, float k = {2}, float[2] s = {1, 2}, float[1] unused = {0}> {
    n = BatchNormalization(x, g, b, m, v) d = Mul(n, k) y = Resize(d, s) })",
      10);
  auto names = [](const std::vector<Variable>& variables) {
    std::string text;
    for (const Variable& variable : variables)
      text += variable.name();
    return text;
  };
  EXPECT_EQ(names(module.parameters()), "gb");
  EXPECT_EQ(names(module.variables()), "gbmv");
}

TEST_F(Onnx, RecognisesCompositesButNotTheirNearMisses) {
  auto simplified = [](const std::string& graph) {
    return compiler::print_stage(import(graph, 11), "simplified", {});
  };
  const std::string attention =
      R"((float[n,4] q, float[4,m] k, float[m,3] v, float[m] b) => (float y) <float two = {2}> {
    s = MatMul(q, k) t = Div(s, two) l = Add(t, b) p = Softmax<axis = 1>(l) y = MatMul(p, v) })";
  using runtime::test::replaced;
  EXPECT_THAT(simplified(attention), HasSubstr("graph.attention"));
  EXPECT_THAT(simplified(replaced(attention, "axis = 1", "axis = 0")),
              Not(HasSubstr("graph.attention")));
  EXPECT_THAT(simplified(replaced(attention, "(float y)", "(float y, float p)")),
              Not(HasSubstr("graph.attention")));

  auto built = [](const std::string& graph) {
    return compiler::print_stage(import(graph, 11), "graph", {});
  };
  const std::string softmax = "(float[3,3] x) => (float y) { m = ReduceMax<axes = [1]>(x) d = "
                              "Sub(x, m) e = Exp(d) s = ReduceSum<axes = [-1]>(e) y = Div(e, s) }";
  EXPECT_THAT(built(softmax), HasSubstr("graph.softmax"));
  EXPECT_THAT(built(replaced(softmax, "[-1]", "[0]")), Not(HasSubstr("graph.softmax")));
  const std::string norm =
      "(float[3,3] x) => (float y) <float e = {0.1}> { m = ReduceMean<axes = [1]>(x) d = Sub(x, m) "
      "s = Mul(d, d) v = ReduceMean<axes = [-1]>(s) a = Add(v, e) r = Sqrt(a) y = Div(d, r) }";
  const auto divides_each = ::testing::ContainsRegex("graph.div [^\n]*\\[3, 3\\]");
  EXPECT_THAT(simplified(norm), Not(divides_each));
  EXPECT_THAT(simplified(replaced(norm, "[-1]", "[0]")), divides_each);
  const std::string gelu =
      "(float[3] x) => (float y) <float r = {1.4142135}, float one = {1}, float half = {0.5}> { d "
      "= Div(x, r) e = Erf(d) a = Add(e, one) m = Mul(x, a) y = Mul(m, half) }";
  EXPECT_THAT(simplified(gelu), Not(HasSubstr("graph.div")));
  EXPECT_THAT(simplified(replaced(gelu, "1.4142135", "1.4143")), HasSubstr("graph.div"));
}

TEST_F(Onnx, IsACallableThatCanBeCutAndDifferentiated) {
  save(parse("(float[1,2] x) => (float y) <float[2] w = {2, 3}, float[2] head = {5, 7}> { h = "
             "Mul(x, w) y = Add(h, head) }"));
  write("tune.cpp", R"(#include <ingot/ingot.h>
    #include <ingot/onnx.h>
    using namespace ingot;
    INGOT_MODULE(tune, m) {
      OnnxModel body(m / "body", "my modèl/net.onnx", {.outputs = {"h"}});
      m.entry("main", [&](Entry& e) { e.output("y", grad(sum(square(body(e.input("x", f32, {2, 2})))), m.parameters().at(0))); });
    })");
  output_of(ingot({"compile", "tune.cpp", "-o", "out"}));
  runtime::Weights weights(runtime::Model::open("out"));
  ASSERT_EQ(runtime::Model::open("out").variables().size(), 1U);
  weights.load("out/weights.safetensors");
  const Array gradient = runtime::Context(weights)
                             .call("main", {{"x", make_array(f32, {2, 2}, {1, 2, 3, 4})}})
                             .at("y");
  EXPECT_THAT(gradient.values<float>(), ElementsAre(2 * 2 * (1 + 9), 2 * 3 * (4 + 16)));
}

TEST_F(Onnx, ComputesInAnotherTypeBehindTheSameInterface) {
  Module module = import("(float[2] x) => (float[2] y) <float[2] w = {2, 3}> { y = Mul(x, w) }", 13,
                         {.dtype = bf16});
  EXPECT_EQ(module.parameters().at(0).dtype(), bf16);
  const Array y =
      Interpreter(module).call("main", {{"x", make_array(f32, {2}, {1.001, 2})}}).at("y");
  EXPECT_THAT(y.values<float>(), ElementsAre(2, 6));
}

TEST_F(Onnx, KeepsConstantsUsableInHalvesOrRefuses) {
  auto with = [](const std::string& number) {
    return import("(float[1] x) => (float y) <float k = {" + number + "}> { y = Mul(x, k) }", 13,
                  {.dtype = f16});
  };
  EXPECT_EQ(element(output(with("-1000000000.0"), make_array(f32, {1}, {0})), 0), 0);
  EXPECT_GT(element(output(with("0.000000000001"), make_array(f32, {1}, {1})), 0), 0);
  EXPECT_THAT([&] { with("100000.0"); },
              ::testing::ThrowsMessage<Error>(HasSubstr("does not fit in f16")));
}

TEST_F(Onnx, FailsWhereANamedSizeWouldChangeTheRank) {
  Module module = import("(float[n,1,3] x) => (float y) { y = Squeeze(x) }");
  EXPECT_THAT(output(module, Array(f32, {2, 1, 3})).shape(), ElementsAre(2, 3));
  EXPECT_THAT([&] { output(module, Array(f32, {1, 1, 3})); },
              ::testing::ThrowsMessage<Error>(HasSubstr("cannot remove the size n")));
}

TEST_F(Onnx, NamesTheNodeThatKeepsAShapeUnknown) {
  EXPECT_THAT(error_for(parse("(float[n] x) => (float y) { s = Shape(x) f = Cast<to = 1>(s) r = "
                              "Sqrt(f) i = Cast<to = 7>(r) y = ConstantOfShape(i) }")),
              AllOf(HasSubstr("Sqrt at node 3"), HasSubstr("--dim")));
}

TEST_F(Onnx, DrawsAnewInEachCall) {
  runtime::Context context(
      compile(
          import("() => (float y) { y = RandomUniform<shape = [1000], low = 2.0, high = 4.0>() }"))
          .load());
  const Array first = context.call("main", {}).at("y"), second = context.call("main", {}).at("y");
  EXPECT_FALSE(std::ranges::equal(first.bytes(), second.bytes()));
  EXPECT_NEAR(std::reduce(first.values<float>().begin(), first.values<float>().end()), 3000, 100);
}

TEST_F(Onnx, AsksForAConstantAndBoundsSizes) {
  EXPECT_THAT(error_for(parse("(float[n,6] x, int64[2] to) => (float y) { y = Reshape(x, to) }")),
              HasSubstr("--constant to=FILE.npy"));
  make_array(f32, {2}, {-1, 2}).save_npy("to.npy");
  EXPECT_THAT(error_of(command() + Arguments{"--constant", "to=to.npy"}),
              HasSubstr("is i64[2], but its constant is f32[2]"));
  make_array(i64, {2}, {-1, 2}).save_npy("to.npy");
  const Arguments fixed = command() + Arguments{"--constant", "to=to.npy"};
  EXPECT_THAT(error_of(fixed + Arguments{"--dim", "m=1..2"}), HasSubstr("no size 'm'; it has n"));
  EXPECT_THAT(execute(fixed).error, HasSubstr("default bounds, which --dim replaces: n=1..64"));
  output_of(fixed + Arguments{"--dim", "n=0..5000"});
  EXPECT_THAT(runtime::Model::open("out").entries().at(0).outputs.at(0).shape_text,
              ElementsAre("3*n", "2"));
}

TEST_F(Onnx, ListsAllThatIsUnsupportedAtOnce) {
  proto::ModelProto model = parse("(float[2] x) => (float y) { a = NonZero(x) b = Unique(a) c = "
                                  "NonZero(b) d = Cast<to = 8>(c) y = Gelu(d) }");
  model.mutable_graph()->mutable_node(1)->set_name("dedupe");
  EXPECT_THAT(error_for(model), AllOf(HasSubstr("NonZero of opset 13, in node 1, node 3"),
                                      HasSubstr("Unique of opset 13, in node 2 'dedupe'"),
                                      HasSubstr("Gelu of opset 13"), HasSubstr("the type string")));
  EXPECT_THAT(error_for(parse("(float[2] x) => (float y) { y = Relu(x) }", 27)),
              HasSubstr("Relu of opset 27"));
}

TEST_F(Onnx, ExplainsADamagedFile) {
  EXPECT_THAT(
      error_for(parse("(float[2] x) => (float y) { y = Relu(a) a = Add(x, b) b = Neg(a) }")),
      AllOf(HasSubstr("is part of a cycle"), Not(HasSubstr("Relu"))));
  EXPECT_THAT(error_for(parse("(float[2] x) => (float y) { y = Add(x, z) }")),
              HasSubstr("Add uses 'z', which is not defined"));
  EXPECT_THAT(
      error_for(parse("(float[2] x) => (float y) <float[2] w = {1, 2, 3}> { y = Add(x, w) }")),
      HasSubstr("the tensor 'w' needs 2 values, but has 3"));
  EXPECT_THAT(
      error_for(parse("(float[2] x, float[3] z) => (float y) { a = Neg(x) y = Add(a, z) }")),
      HasSubstr("net.onnx:2: Add: "));

  const std::string whole =
      parse("(float[2] x) => (float y) <float[2] w = {1, 2}> { y = Add(x, w) }")
          .SerializeAsString();
  for (size_t length = 0; length < whole.size(); ++length) {
    write(file, whole.substr(0, length));
    EXPECT_THAT([] { import_onnx(file); }, ::testing::ThrowsMessage<Error>(HasSubstr("truncated")))
        << length;
  }
}

TEST_F(Onnx, RefusesASmallFileThatAsksTooMuch) {
  std::string doubling = "(float[a,b] x) => (float y) <int64 i = {0}, int64 j = {1}> { "
                         "s = Shape(x) v = Gather(s, i) w = Gather(s, j) ";
  std::string last = "v";
  for (int step = 0; step < 40; ++step, last += "v")
    doubling += last + "w = Div(" + last + ", w) " + last + "v = Add(" + last + ", " + last + "w) ";
  const std::string ngrams =
      "(int64[9999999] x) => (float y) { y = TfIdfVectorizer<pool_int64s = "
      "[1, 2], ngram_indexes = [0], min_gram_length = 2, max_gram_length = 2,";
  const std::pair<std::string, const char*> cases[] = {
      {doubling + "y = Neg(" + last + ") }", "a size's formula has more than 1024 factors"},
      {ngrams + "ngram_counts = [0, 0], max_skip_count = 9999999>(x) }", "skips more than 63"},
      {ngrams + "ngram_counts = [0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0], max_skip_count = 0>(x) }",
       "n-grams of more than 16 tokens"},
      {"(float x) => (float y) <int64[1,1,1,1,1,1,1,1,1] w = {1}> { y = Shape(w) }",
       "'w' cannot have the shape"},
      {"(float x) => (float y) <bool c = {1}> { y = If<then_branch = a () => () {}, else_branch = "
       "b () => () {}>(c) }",
       "If: its graph gives no output"},
      {"(float[2] x) => (float y) { y = Scan<num_scan_inputs = 1, body = b (float a) => () {}>(x) "
       "}",
       "Scan: its graph gives no output"},
      {"(float[4] x) => (float y) <float[1] s = {1e-30}> { y = Resize<mode = \"linear\", "
       "antialias = 1>(x, s, s) }",
       "shrinks too much"}};
  for (const auto& [graph, message] : cases)
    EXPECT_ERROR(import(graph, 19), message);

  proto::ModelProto sparse = parse("(float x) => (float y) { y = Add(x, w) }");
  proto::SparseTensorProto& w = *sparse.mutable_graph()->add_sparse_initializer();
  w.mutable_values()->set_name("w");
  w.add_dims((1 << 24) + 1);
  EXPECT_THAT(error_for(sparse), HasSubstr("'w' is sparse, and has more than 16777216 elements"));
}

TEST_F(Onnx, BoundsWhatItsFunctionsExpandTo) {
  // Each calls the next twice, so the last one's megabyte would be copied 2⁴⁰ times.
  proto::ModelProto model = parse("(float x) => (float y) { y = F0(x) }");
  for (int i = 0; i < 40; ++i) {
    proto::FunctionProto& function = *model.add_functions();
    const std::string next = i == 39 ? "Neg" : "F" + std::to_string(i + 1);
    function.set_name("F" + std::to_string(i));
    function.add_input("x");
    function.add_output("y");
    *function.mutable_node() =
        parse("(float x) => (float y) { a = " + next + "(x) y = " + next + "(a) }").graph().node();
    if (i == 39)
      function.mutable_node(0)->add_attribute()->set_s(std::string(1 << 20, 'x'));
  }
  EXPECT_THAT(error_for(model), HasSubstr("its functions take more than 256 MiB"));
  model.mutable_functions(39)->mutable_node(0)->set_op_type("F0");
  EXPECT_THAT(error_for(model), HasSubstr("its functions call themselves"));
}

TEST_F(Onnx, NeverListsTheLongAxisOfAnEmptyConstant) {
  const std::string start = "(float x) => (float y) <int64[1] a = {0}, int64[1] b = {1}, "
                            "int64[2] s = {0, 1099511627776}, int64[2] t = {0, 9223372036854775807}"
                            "> { e = Slice(a, a, a) n = Gather(s, b) ";
  EXPECT_THAT(compiler::print_stage(
                  import(start + "r = Reshape<allowzero = 1>(e, s) y = Slice(r, a, n, b) }", 19),
                  "graph", {}),
              HasSubstr("i64[0, 1099511627776]"));
  EXPECT_ERROR(import(start + "r = Reshape<allowzero = 1>(e, t) y = Concat<axis = 1>(r, r) }", 19),
               "Reshape");
}

TEST_F(Onnx, NeverMixesTheWeightsOfTwoFiles) {
  auto with_weights = [](std::array<float, 2> values) {
    proto::ModelProto model =
        parse("(float[2] x) => (float[2] y) <float[2] w = {0, 0}> { y = Mul(x, w) }");
    proto::TensorProto& w = *model.mutable_graph()->mutable_initializer(0);
    w.clear_float_data();
    w.set_raw_data(values.data(), sizeof values);
    return model;
  };
  const Array x = make_array(f32, {2}, {1, 10});

  save(with_weights({2, 3}));
  const Module replaced = import_onnx(file).module;
  fs::remove(file);
  save(with_weights({4, 5}));
  const Array y = output(replaced, x);
  EXPECT_THAT(y.values<float>(), ElementsAre(2, 30));

  fs::last_write_time(file, fs::last_write_time(file) - std::chrono::seconds(10));
  const Module overwritten = import_onnx(file).module;
  save(with_weights({6, 7}));
  EXPECT_THAT([&] { compile(overwritten); },
              ::testing::ThrowsMessage<Error>(HasSubstr("has changed since it was imported")));
}

TEST_F(Onnx, ReadsExternalDataOnlyFromItsOwnFolder) {
  write_data("elsewhere.bin");
  EXPECT_THAT(error_for(with_external_data("data/w.bin")),
              HasSubstr("'data/w.bin', which is missing"));
  for (const std::string& location :
       {std::string("../elsewhere.bin"), fs::absolute("elsewhere.bin").string()})
    EXPECT_THAT(error_for(with_external_data(location)),
                HasSubstr("is outside the model's folder"));
  fs::create_symlink("../elsewhere.bin", "my modèl/link.bin");
  EXPECT_THAT(error_for(with_external_data("link.bin")), HasSubstr("a link that leads outside"));
  write("my modèl/data/w.bin", "12345678");
  EXPECT_THAT(error_for(with_external_data("data/w.bin")), HasSubstr("too short for 8 bytes at 4"));

  write_data("my modèl/data/w.bin");
  const Array y = output(import_onnx(file).module, make_array(f32, {2}, {1, 10}));
  EXPECT_THAT(y.values<float>(), ElementsAre(2, 30));
}

TEST_F(Onnx, KeepsWeightsOfMoreThanTwoGigabytesOutOfTheGraph) {
  proto::ModelProto model = with_external_data("w.bin");
  model.mutable_graph()->mutable_initializer(0)->set_dims(0, 400'000'000);
  model.mutable_graph()->mutable_initializer(0)->add_dims(2);
  save(model);
  write("my modèl/w.bin", "");
  fs::resize_file("my modèl/w.bin", 3'200'000'004); // sparse
  std::string text = output_of(ingot({"ir", file}));
  EXPECT_THAT(text, HasSubstr("f32[400000000, 2]"));
  EXPECT_LT(text.size(), 2000U);
}

TEST_F(Onnx, KeepsOddNamesAsText) {
  proto::ModelProto model = parse("(float[n] x) => (float y) { y = Neg(x) }");
  proto::GraphProto& graph = *model.mutable_graph();
  const std::string input = "a/\"b\" */ //", result = "../*y*/\\";
  graph.mutable_input(0)->set_name(input);
  graph.mutable_input(0)
      ->mutable_type()
      ->mutable_tensor_type()
      ->mutable_shape()
      ->mutable_dim(0)
      ->set_dim_param("n + 1 */");
  graph.mutable_node(0)->set_input(0, input);
  graph.mutable_node(0)->set_output(0, result);
  graph.mutable_output(0)->set_name(result);
  save(model);
  output_of(command() + Arguments{"--dim", "n_1_=1..4"});
  output_of({INGOT_CC, "-fsyntax-only", "-Wall", "-Werror", "-I", INGOT_INCLUDE_DIR, "-x", "c",
             "out/net.h"});
  make_array(f32, {1}, {1}).save_npy("x.npy");
  output_of(ingot({"run", "out", "--input", input + "=x.npy", "--output-dir", "results"}));
  EXPECT_THAT(names_in("results"), ElementsAre(::testing::EndsWith(".npy")));
}

TEST(OnnxDocs, ListEveryOperator) {
  std::string page = runtime::test::read_file(INGOT_ONNX_PAGE);
  page = page.substr(page.find("| Family |"));
  page.resize(page.find("\n\n"));
  std::set<std::string> listed, implemented{"Constant"};
  const std::regex name("`([A-Z]\\w+)`");
  for (std::sregex_iterator at(page.begin(), page.end(), name), end; at != end; ++at)
    listed.insert(at->str(1));
  for (const auto& [op, row] : onnx::all_operators())
    implemented.insert(op);
  EXPECT_EQ(listed, implemented);
}

} // namespace
} // namespace ingot::testing
