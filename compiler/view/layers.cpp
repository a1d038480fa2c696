#include "compiler/view/layers.h"

#include "compiler/view/tags.h"

using namespace mlir;

namespace ingot::view {
namespace {

constexpr int max_depth = 12;
/// A call without variables is a layer of its own if it makes this many ops.
constexpr int least_ops_of_a_call = 3;

/// What the user called, and where. Locations name it, and then the innermost function.
struct Call {
  explicit Call(Location location) : place(location->findInstanceOf<FileLineColLoc>()) {
    if (auto named = location->findInstanceOf<NameLoc>()) {
      name = named.getName().strref().rsplit(": ").first;
      has_parts = name != named.getName();
    }
  }

  bool operator==(const Call& other) const { return place == other.place && name == other.name; }

  /// "nn::gelu" gives "gelu". What is no C++ name, such as that of an ONNX node, stays whole.
  StringRef short_name() const {
    StringRef function = name.split(" (").first;
    return function.contains("::") && !function.contains(' ') ? function.rsplit("::").second : name;
  }

  Attribute place;
  StringRef name;
  bool has_parts = false;
};

bool is_literal(Operation* op) { return op->getNumResults() == 1 && as_literal(op->getResult(0)); }

/// Their place among the ops says nothing about their neighbours.
bool is_declaration(Operation* op) {
  return isa<graph::InputOp, graph::OutputOp, graph::ReadOp, graph::WriteOp, graph::YieldOp>(op);
}

} // namespace

graph::ConstantOp as_literal(Value value) {
  while (isa_and_nonnull<graph::BroadcastOp, graph::CastOp>(value.getDefiningOp()))
    value = value.getDefiningOp()->getOperand(0);
  auto constant = value.getDefiningOp<graph::ConstantOp>();
  return constant && constant.elements().isSplat() ? constant : nullptr;
}

/// Each rule places only ops that those before it have left.
class Layers::Finder {
public:
  Finder(Layers& layers, graph::ModelOp model) : layers_(layers) {
    for (graph::VariableOp variable : model.getOps<graph::VariableOp>())
      if (variable.getRole() == graph::Role::parameter)
        parameters_.insert(variable.getName());
    for (graph::VariableOp variable : model.getOps<graph::VariableOp>())
      variables_[variable.getName()] = layer_named_by(variable.getName());
  }

  void tag(graph::EntryOp entry) {
    list_ops(entry);
    place_users_of_variables();
    for_each_run([&](MutableArrayRef<Item> run) { place_within_one_layer(run); });
    place_feeders();
    place_between_layers();
    place_gradients();
    place_with_neighbours();
    for (const Item& item : items_)
      add_tag(item.op, Tag::layer, item.layer);
  }

private:
  struct Item {
    Operation* op;
    Call call;
    bool is_gradient;
    int root = top; // "update" for an optimizer's ops
    int layer = none;
    bool draws_feeders = false;
    bool serves_no_result = false;

    bool is_open() const { return layer == none && !is_gradient && !is_declaration(op); }
    bool is_landmark() const { return layer != none && !is_declaration(op); }
  };

  Item& item_of(Operation* op) { return items_[positions_.at(op)]; }

  /// "h.0.mlp.weight" gives mlp in h.0. An optimizer's "adam.exp_avg.h.0.mlp.weight" does too.
  int layer_named_by(StringRef variable) {
    for (StringRef tail = variable; !tail.empty(); tail = tail.split('.').second) {
      if (parameters_.contains(tail)) {
        variable = tail;
        break;
      }
    }
    if (!variable.contains('.'))
      return none;
    int layer = top;
    for (StringRef path = variable.rsplit('.').first; !path.empty();) {
      auto [name, rest] = path.split('.');
      StringRef index = rest.split('.').first;
      if (layers_.layers_[layer].depth + 1 == max_depth)
        name = path;
      else if (!index.empty() && llvm::all_of(index, llvm::isDigit))
        name = path.take_front(name.size() + 1 + index.size());
      layer = layers_.child(layer, name);
      path = path.substr(name.size() + 1);
    }
    return layer;
  }

  void list_ops(graph::EntryOp entry) {
    items_.clear();
    positions_.clear();
    entry.getBody()->walk<WalkOrder::PreOrder>([&](Operation* op) {
      positions_[op] = static_cast<int>(items_.size());
      items_.push_back({op, Call(op->getLoc()), graph::is_gradient(op->getLoc())});
    });
    SmallVector<Call> updates;
    for (graph::WriteOp write : entry.getOps<graph::WriteOp>())
      if (parameters_.contains(write.getName()) &&
          !llvm::is_contained(updates, item_of(write).call))
        updates.push_back(item_of(write).call);
    bool follows_gradient = false;
    for (Item& item : items_) {
      follows_gradient |= item.is_gradient;
      if (follows_gradient && !item.is_gradient && llvm::is_contained(updates, item.call))
        item.root = layers_.child(top, "update", none);
    }
  }

  /// An op belongs to the variable that it uses, also through ops that use nothing else. A scalar,
  /// such as a learning rate, claims only scalars.
  void place_users_of_variables() {
    DenseMap<Value, int> owners;
    for (Item& item : items_) {
      Operation* op = item.op;
      if (item.is_gradient)
        continue;
      int owner = none;
      bool uses_nothing_else = true;
      if (isa<graph::ReadOp, graph::WriteOp>(op)) {
        auto known = variables_.find(op->getAttrOfType<StringAttr>("name"));
        owner = known == variables_.end() ? none : known->second;
      } else if (op->getNumResults() == 1) {
        int64_t least_rank = graph::type_of(op->getResult(0)).rank() > 0;
        for (Value operand : op->getOperands()) {
          uses_nothing_else &= owners.contains(operand) || as_literal(operand);
          if (int64_t rank = graph::type_of(operand).rank();
              owners.contains(operand) && rank >= least_rank) {
            owner = owners[operand];
            least_rank = rank + 1;
          }
        }
      }
      if (owner == none)
        continue;
      item.layer = layers_.twin(item.root, owner);
      // What feeds a norm's scale is the norm. What feeds a product is the layer before.
      item.draws_feeders = !isa<graph::ContractOp, graph::ConvolveOp>(op);
      if (uses_nothing_else && op->getNumResults() == 1)
        owners[op->getResult(0)] = owner;
    }
  }

  /// A run is the neighbouring ops of one call.
  void for_each_run(function_ref<void(MutableArrayRef<Item>)> visit) {
    for (MutableArrayRef<Item> rest = items_; !rest.empty();) {
      MutableArrayRef<Item> run = rest.take_while([&](const Item& item) {
        return item.call == rest.front().call && item.is_gradient == rest.front().is_gradient;
      });
      visit(run);
      rest = rest.drop_front(run.size());
    }
  }

  static void place_within_one_layer(MutableArrayRef<Item> run) {
    SetVector<int> seen;
    for (const Item& item : run)
      if (item.is_landmark())
        seen.insert(item.layer);
    for (Item& item : run)
      if (seen.size() == 1 && item.is_open())
        item.layer = seen.front();
  }

  /// Within a call of many layers, an op joins the only layer that needs it. Checks, and what only
  /// they need, join the layer that comes next.
  void place_feeders() {
    const Item* next = nullptr;
    for (Item& item : llvm::reverse(items_)) {
      if (item.is_open()) {
        SetVector<int> needing;
        for (Operation* op : item.op->getUsers()) {
          const Item& user = item_of(op);
          if (!user.is_gradient && !user.serves_no_result)
            needing.insert(user.draws_feeders && user.call == item.call ? user.layer : none);
        }
        item.serves_no_result = needing.empty();
        if (needing.empty() && next && next->call == item.call)
          item.layer = next->layer;
        if (needing.size() == 1)
          item.layer = needing.front();
        item.draws_feeders = item.layer != none;
      }
      if (item.is_landmark())
        next = &item;
    }
  }

  /// An activation, attention or a residual lies in whatever holds the layers on both its sides.
  void place_between_layers() {
    std::vector<int> after(items_.size() + 1, top);
    for (size_t i : llvm::reverse(llvm::seq(items_.size())))
      after[i] = items_[i].is_landmark() ? items_[i].layer : after[i + 1];
    int before = top;
    for_each_run([&](MutableArrayRef<Item> run) {
      auto computes = [](const Item& item) { return item.is_open() && !is_literal(item.op); };
      bool is_layer = llvm::none_of(run, std::mem_fn(&Item::is_landmark)) &&
                      llvm::any_of(run, [](const Item& item) { return item.call.has_parts; }) &&
                      llvm::count_if(run, computes) >= least_ops_of_a_call;
      for (Item& item : run) {
        if (item.is_landmark())
          before = item.layer;
        if (!computes(item))
          continue;
        int around = layers_.common(before, after[positions_[item.op]]);
        if (layers_.common(around, item.root) != item.root)
          around = item.root;
        item.layer =
            is_layer ? layers_.child(around, item.call.short_name(), positions_[run.front().op] + 1)
                     : narrow_by_operands(item.op, around);
      }
    });
  }

  int narrow_by_operands(Operation* op, int around) {
    SetVector<int> sources;
    for (Value operand : op->getOperands())
      if (Operation* source = operand.getDefiningOp();
          source && !is_literal(source) && item_of(source).layer != none)
        sources.insert(item_of(source).layer);
    if (sources.size() < 2)
      return around;
    int inner = common_of(sources.getArrayRef());
    return layers_.common(inner, around) == around ? inner : around;
  }

  int common_of(ArrayRef<int> all) const {
    int layer = all.front();
    for (int other : all)
      layer = layers_.common(layer, other);
    return layer;
  }

  /// A derivative has the location of its op, which many may share. But derivatives come in the
  /// reverse order of their ops, and most use their op's operands or result.
  void place_gradients() {
    DenseMap<Location, std::vector<int>> by_location;
    int last = none;
    for (Item& item : items_) {
      if (!item.is_gradient) {
        if (item.is_landmark())
          by_location[item.op->getLoc()].push_back(positions_[item.op]);
        continue;
      }
      Location origin = cast<FusedLoc>(item.op->getLoc()).getLocations().front();
      std::vector<int> related = related_ops(item.op, origin);
      const std::vector<int>& candidates = related.empty() ? by_location[origin] : related;
      item.layer = layers_.child(top, "gradient", none);
      if (candidates.empty())
        continue;
      auto later = std::ranges::upper_bound(candidates, last);
      last = later == candidates.begin() ? candidates.back() : *std::prev(later);
      item.layer = layers_.twin(item.layer, items_[last].layer);
    }
  }

  /// The positions of the ops at `location` that make or use one of `op`'s operands, ascending.
  std::vector<int> related_ops(Operation* op, Location location) {
    std::vector<int> related;
    auto consider = [&](Operation* other) {
      if (other && other->getLoc() == location && item_of(other).is_landmark())
        related.push_back(positions_[other]);
    };
    for (Value operand : op->getOperands()) {
      consider(operand.getDefiningOp());
      llvm::for_each(operand.getUsers(), consider);
    }
    std::ranges::sort(related);
    return related;
  }

  /// A branch or a loop goes around what it holds, and the rest beside what it serves.
  void place_with_neighbours() {
    for (Item& item : llvm::reverse(items_)) {
      SmallVector<int> layers;
      auto consider = [&](Operation* op) {
        if (op && item_of(op).layer != none)
          layers.push_back(item_of(op).layer);
      };
      for (Region& region : item.op->getRegions())
        for (Operation& inner : region.front().without_terminator())
          consider(&inner);
      if (item.layer == none && !isa<graph::InputOp>(item.op))
        llvm::for_each(item.op->getUsers(), consider);
      if (item.layer == none && isa<graph::WriteOp>(item.op))
        consider(item.op->getOperand(0).getDefiningOp());
      if (!layers.empty())
        item.layer = common_of(layers);
      else if (item.layer == none)
        item.layer = item.root;
    }
  }

  Layers& layers_;
  llvm::StringSet<> parameters_;
  llvm::StringMap<int> variables_;
  std::vector<Item> items_; // in the order in which they were built
  DenseMap<Operation*, int> positions_;
};

Layers::Layers(graph::ModelOp model) {
  model.walk(remove_tags);
  Finder finder(*this, model);
  for (graph::EntryOp entry : model.getOps<graph::EntryOp>())
    finder.tag(entry);
}

int Layers::of(Operation* op) const { return std::max(tag_of(op, Tag::layer), top); }

int Layers::common(int a, int b) const {
  while (a != b) {
    int& deeper = layers_[a].depth > layers_[b].depth ? a : b;
    deeper = parent(deeper);
  }
  return a;
}

int Layers::child(int parent, StringRef name, int instance) {
  auto [known, is_new] =
      children_.try_emplace({parent, name.str(), instance}, static_cast<int>(layers_.size()));
  if (is_new)
    layers_.push_back({parent, layers_[parent].depth + 1, name.str(), instance});
  return known->second;
}

int Layers::twin(int root, int layer) {
  if (root == top || layer == top)
    return root == top ? layer : root;
  Layer original = layers_[layer];
  return child(twin(root, original.parent), original.name, original.instance);
}

} // namespace ingot::view
