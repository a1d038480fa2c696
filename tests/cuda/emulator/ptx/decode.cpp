// From the text of a kernel, and of what it calls, to a Program.
#include "tests/cuda/emulator/ptx/module.h"

namespace ingot::emulator {
namespace {

constexpr std::uint64_t uninitialized = 0x7ffb'7ffb'7ffb'7ffb;
constexpr int max_call_depth = 32;

/// `count` registers with one stem, as %r<8> declares; 0 for a name that stands alone.
struct Symbol {
  Register first;
  std::uint8_t bits = 64;
  std::uint32_t count = 0;
};

Operation find_operation(std::string_view name, const Instruction& in) {
  if (in.type.bits)
    for (auto family : {integer_operation, float_operation, conversion, memory_operation})
      if (Operation operation = family(name, in); operation.run)
        return operation;
  return control_operation(name);
}

/// What all the functions inlined into a kernel share.
struct Builder {
  const Module& module;
  Program program;
  std::unordered_map<std::uint64_t, Register> constants;

  Register add_registers(std::size_t count, std::uint64_t value = uninitialized) {
    program.registers.insert(program.registers.end(), count, value);
    return program.registers.size() - count;
  }

  Register constant(std::uint64_t value) {
    auto [entry, is_new] = constants.try_emplace(value);
    if (is_new)
      entry->second = add_registers(1, value);
    return entry->second;
  }

  void emit_control(std::string_view name) {
    program.code.push_back({.run = control_operation(name).run, .text = ""});
  }
};

/// Decodes one function, once for each call of it.
class Decoder {
public:
  /// `arguments` binds the names of the parameters and the results.
  Decoder(Builder& builder, const Function& function, Table<Symbol> arguments, int depth)
      : builder(builder), code(builder.program.code), lexer(*function.body),
        scopes{std::move(arguments)}, depth(depth) {}

  void run() {
    do
      statement();
    while (scopes.size() > 1);
    labels[end_label] = code.size();
    for (auto [position, label] : branches) {
      std::optional<std::size_t> target = look_up(labels, label);
      if (!target)
        reject("unknown label", label);
      code[position].jump = *target - (position + 1);
    }
  }

private:
  static constexpr std::string_view end_label = "<end>";

  void statement() {
    const char* text = lexer.peek().data();
    if (lexer.accept("{"))
      scopes.emplace_back();
    else if (lexer.accept("}"))
      scopes.pop_back();
    else if (lexer.peek().starts_with('.'))
      directive();
    else if (Lexer ahead = lexer; ahead.next() != "@" && ahead.accept(":")) {
      labels[lexer.peek()] = code.size();
      lexer = ahead;
    } else
      instruction(text);
  }

  void directive() {
    std::string_view word = lexer.next();
    if (word == ".reg") {
      declare_registers();
    } else if (word == ".local" || word == ".param") {
      Variable variable = parse_variable(lexer);
      Program& program = builder.program;
      std::size_t offset =
          variable.place(word == ".local" ? program.local_bytes : program.param_bytes);
      scopes.back()[variable.name] = {builder.constant(offset)};
    } else if (word == ".branchtargets") {
      branch_table();
    } else if (word == ".pragma") {
      lexer.next();
    } else {
      reject("unknown directive", word);
    }
    lexer.expect(";");
  }

  void declare_registers() {
    std::string_view word = lexer.next();
    std::optional<Type> type = parse_type(word.substr(1));
    if (!type)
      reject("expected a type, but found", word);
    do {
      Symbol& symbol = scopes.back()[lexer.next()];
      if (lexer.accept("<")) {
        symbol.count = lexer.number();
        lexer.expect(">");
      }
      symbol.first = builder.add_registers(std::max(symbol.count, 1U));
      symbol.bits = type->bits;
    } while (lexer.accept(","));
  }

  void branch_table() {
    std::size_t head = code.size();
    builder.emit_control("bra");
    do {
      branches.emplace_back(code.size(), lexer.next());
      builder.emit_control("bra");
      ++code[head].jump;
    } while (lexer.accept(","));
  }

  Symbol resolve(std::string_view name) {
    std::string_view stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
    for (std::size_t level = scopes.size(); level-- > 0;) {
      if (auto symbol = look_up(scopes[level], name); symbol && !symbol->count)
        return *symbol;
      if (auto range = look_up(scopes[level], stem); range && stem != name)
        if (std::uint64_t index = Lexer(name.substr(stem.size())).number(); index < range->count)
          return {static_cast<Register>(range->first + index), range->bits};
    }
    static const Table<Register> specials{
        {"%tid.", tid}, {"%ntid.", ntid}, {"%ctaid.", ctaid}, {"%nctaid.", nctaid}};
    if (auto first = look_up(specials, name.substr(0, name.size() - 1)))
      if (Register axis = name.back() - 'x'; axis < 3)
        return {*first + axis, 32};
    if (auto address = look_up(builder.module.variables, name))
      return {builder.constant(*address)};
    if (name == "_")
      return {builder.add_registers(1)};
    reject("unknown name", name);
  }

  Symbol value() {
    return lexer.at_number() ? Symbol{builder.constant(lexer.number())} : resolve(lexer.next());
  }

  /// Also tells the three forms of mov apart, in `name`.
  std::vector<Register> operands(Instruction& in, std::string& name) {
    std::vector<Register> result;
    if (lexer.peek() == ";")
      return result;
    do {
      if (lexer.accept("[")) {
        Symbol base = value();
        in.source.bits = base.bits;
        result.push_back(base.first);
        result.push_back(builder.constant(lexer.accept("+") ? lexer.number() : 0));
        lexer.expect("]");
      } else if (lexer.accept("{")) {
        std::size_t before = result.size();
        do
          result.push_back(value().first);
        while (lexer.accept(","));
        lexer.expect("}");
        if (name == "mov") {
          name += before ? ".pack" : ".unpack";
          in.count = result.size() - before;
        }
      } else {
        result.push_back(value().first);
      }
    } while (lexer.accept(",") || lexer.accept("|"));
    return result;
  }

  void instruction(const char* text) {
    Instruction in{.text = text};
    if (lexer.accept("@")) {
      in.negate_guard = lexer.accept("!");
      in.guard = value().first;
    }
    std::string_view mnemonic = lexer.next();
    std::string name = parse_mnemonic(mnemonic, in);
    if (name == "call")
      return call(in);
    std::vector<Register> found;
    if (name == "ret") {
      name = "bra";
      branches.emplace_back(code.size(), end_label);
    } else if (name == "bra" || name == "brx.idx") {
      if (name != "bra") {
        found.push_back(value().first);
        lexer.expect(",");
      }
      branches.emplace_back(code.size(), lexer.next());
    } else if (find_operation(name, in).run) {
      found = operands(in, name);
    }
    Operation operation = find_operation(name, in);
    if (!operation.run)
      reject("unknown instruction", mnemonic);
    if (found.size() != operation.operands || found.size() > in.operands.size())
      reject("wrong number of operands for", mnemonic);
    lexer.expect(";");
    in.run = operation.run;
    std::ranges::copy(found, in.operands.begin());
    code.push_back(in);
  }

  std::vector<Symbol> argument_list() {
    std::vector<Symbol> symbols;
    if (!lexer.accept("(") || lexer.accept(")"))
      return symbols;
    do
      symbols.push_back(value());
    while (lexer.accept(","));
    lexer.expect(")");
    return symbols;
  }

  /// The callee's parameters become other names for the caller's.
  void call(const Instruction& in) {
    std::vector<Symbol> results = argument_list();
    lexer.accept(",");
    std::string_view name = lexer.next();
    lexer.accept(",");
    std::vector<Symbol> arguments = argument_list();
    lexer.expect(";");
    std::optional<Function> callee = look_up(builder.module.functions, name);
    if (!callee || callee->results.size() != results.size() ||
        callee->parameters.size() != arguments.size())
      reject("no function matches the call of", name);
    if (in.guard != always || depth == max_call_depth)
      reject("unsupported predicated or recursive call of", name);
    Table<Symbol> bindings;
    for (std::size_t i = 0; i < results.size(); ++i)
      bindings[callee->results[i].name] = results[i];
    for (std::size_t i = 0; i < arguments.size(); ++i)
      bindings[callee->parameters[i].name] = arguments[i];
    Decoder(builder, *callee, std::move(bindings), depth + 1).run();
  }

  Builder& builder;
  std::vector<Instruction>& code;
  Lexer lexer;
  std::vector<Table<Symbol>> scopes;
  int depth;
  Table<std::size_t> labels;
  std::vector<std::pair<std::size_t, std::string_view>> branches;
};

} // namespace

Program decode(const Module& module, std::string_view kernel) try {
  const Function& function = module.functions.at(kernel);
  Builder builder{module, {.name = std::string(kernel)}};
  builder.add_registers(fixed_registers, 1);
  Table<Symbol> parameters;
  for (const Variable& parameter : function.parameters)
    parameters[parameter.name] = {builder.constant(parameter.place(builder.program.param_bytes))};
  Decoder(builder, function, std::move(parameters), 0).run();
  builder.emit_control("exit");
  return std::move(builder.program);
} catch (const Error& error) {
  throw Error{error.code, "kernel " + std::string(kernel) + ": " + error.message};
}

} // namespace ingot::emulator
