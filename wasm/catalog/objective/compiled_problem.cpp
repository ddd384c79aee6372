#include "catalog/objective/compiled_problem.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "language/script/compiler.hpp"
#include "language/script/typed.hpp"
#include "math/draws.hpp"
#include "math/recent.hpp"

namespace hdlab::objective {
namespace {

using namespace script;

constexpr double kMostProblemsKept = 4;

// A design's rows are (a, -y), or y a for labels.
Table columnsOf(regression::Design& design, bool isTarget) {
  const double* matrix = design.matrix();
  Table table;
  for (Eigen::Index row = 0; row < design.rows(); ++row) {
    const double y = design.targets()[row];
    if (isTarget) table.push_back(y);
    for (int j = 0; !isTarget && j < design.dimension() - 1; ++j)
      table.push_back((design.layout().classifies ? y : 1) * matrix[row * design.stride() + j]);
  }
  return table;
}

bool hasTwoLabels(const Json& objective) {
  const auto table = regression::tableAt(regression::tableKeyOf(objective));
  const auto column =
      std::ranges::find(table->columns, objective.at("target").get<std::string>(), &regression::Column::name);
  if (column == table->columns.end()) return false;
  std::set<double> labels;
  const double* values = table->column(static_cast<int>(column - table->columns.begin()));
  for (int row = 0; row < table->rows && labels.size() < 3; ++row) {
    if (!std::isnan(values[row])) labels.insert(values[row]);
  }
  return labels.size() == 2;
}

}  // namespace

class ProblemCompiler final : public Compiler {
 public:
  ProblemCompiler(const Script& script, Findings& findings, CompiledProblem& problem,
                  const Settings& settings, int batch, bool isCheck)
      : Compiler(script, findings, *problem.graph_, settings.shape().dimension),
        problem_(problem),
        settings_(settings),
        isCheck_(isCheck) {
    problem.point_ = graph.slot(dimension);
    if (batch > 0) problem.drawnRows_ = graph.slot(batch);
    assign("x",
           {graph.coordinates(problem.point_, formula::consecutive(dimension)), Size::vector(dimension)});
    if (!settings.has("data")) return;
    const auto design = problemDesignOf(settings.json());
    assign("target", fromSource(Size::vector(design->rows()), "target " + design->key(),
                                [=] { return columnsOf(*design, true); }));
    assign("features", fromSource(sized(Size::kMatrix, design->rows(), design->dimension() - 1),
                                  "features " + design->key(), [=] { return columnsOf(*design, false); }));
  }

  void compile() {
    run(script_.statements);
    throwFirstFault();
    for (const auto& [name, variable] : variables_) {
      if (!variable.isPartial) problem_.names.insert_or_assign(name, variable.value);
    }
    position = script_.statements.empty() ? 0 : script_.statements.back().position;
    if (!problem_.names.contains("f"))
      refuse("The text must assign f, the number to minimize, as in f = sum(x^2).");
    for (const Statement& statement : script_.statements) checkMeaning(statement);
    problem_.f_ = formula::differentiate(graph, problem_.point_, problem_.names.at("f").id);
  }

 private:
  void checkMeaning(const Statement& statement) {
    const std::string& name = statement.name();
    if (statement.kind != Statement::kAssignment) return;
    const Value value = variables_.at(name).value;
    position = statement.position;
    const bool isPoint = name == "x0" || name == "xmin";
    if ((name == "f" || name == "h" || name == "fmin") && !value.isNumber())
      refuse(name + " must be a number, not " + value.size.text() + ". Reduce it with sum, mean or norm.");
    if (isPoint && !value.isNumber() && value.size != Size::vector(dimension))
      refuse(name + " must be a number or " + Size::vector(dimension).text() + ", not " + value.size.text() +
             ".");
    if ((isPoint || name == "fmin") && graph[value.id].varies)
      refuse(name + " cannot depend on x or on a sample.");
  }

  Value fromSource(Size size, std::string key, std::function<Table()> make) {
    problem_.sources_.push_back({std::move(key), std::move(make)});
    return {graph.insert({.op = Op::kCall,
                          .terms = size.terms(),
                          .detail = static_cast<int>(problem_.sources_.size()) - 1}),
            size};
  }

  Value given(const std::string& name) override {
    if (const Json* field = parameterNamed(settings_, name))
      return problem_.names.insert_or_assign(name, number(field->get<double>())).first->second;
    if (name == "features" || name == "target")
      refuse(name + " comes from a table, and this problem has none. Choose its data first.");
    refuseUnknownName(script_, name);
  }

  // The one such function is `sample`.
  Value call(const Syntax& /*syntax*/, std::span<Value> arguments) override {
    const int rows = count(arguments[0], "The number of rows");
    if (problem_.rows != 0 && rows != problem_.rows)
      refuse("All calls of sample share one draw, so they need the same number of rows.");
    problem_.rows = rows;
    const Id drawn = problem_.drawnRows_;
    return drawn == kAbsent ? range(number(1), number(rows)) : Value{drawn, Size::vector(graph[drawn].terms)};
  }

  Id drawn(Draw draw, int terms, int place) override {
    const RunIdentity stream{static_cast<std::uint32_t>(settings_.shared("seed")),
                             static_cast<std::uint32_t>(place)};
    const std::string key = (draw == Draw::kNormal ? "normal " : "uniform ") + std::to_string(stream.seed) +
                            ' ' + std::to_string(place);
    return fromSource(Size::vector(terms), key,
                      [=] {
                        Table table(terms + 1);
                        if (draw == Draw::kNormal)
                          NormalDraws({&stream, 1}, Purpose::kConstant, terms).next(table.data());
                        if (draw == Draw::kUniform)
                          UniformDraws({&stream, 1}, Purpose::kConstant, terms).next(table.data());
                        table.pop_back();
                        return table;
                      })
        .id;
  }

  // A fault that depends on the numbers shows as NaN.
  void failWhere(Id bad, const std::string& message) override {
    if (graph.valueOf(bad) > 0) refuse(message);
  }

  void noteSum(const Value& value) override {
    if (!isCheck_ || value.size.rows != graph[problem_.drawnRows_].terms) return;
    const formula::Order order(graph, std::array{value.id});
    if (order.lastUse[problem_.drawnRows_] >= 0)
      refuse(
          "This sums over the rows of a sample, so it would shrink with the size of a minibatch. Write mean, "
          "as in mean(r^2).");
  }

  Value stateNamed(const Statement& /*statement*/) override { refuse("A problem has no state."); }
  Selection layerOf(const Value& /*index*/) override { refuse("A problem has no layers."); }

  CompiledProblem& problem_;
  const Settings& settings_;
  bool isCheck_;
};

CompiledProblem::CompiledProblem(const Settings& settings, int batch, bool isCheck)
    : source(std::make_shared<const Script>(parse(settings.text("text"), Genre::kProblem))) {
  Findings findings;
  try {
    Compiler::untilSettled(findings, [&] {
      graph_ = std::make_unique<Graph>(1, kMostFolded);
      sources_.clear();
      names.clear();
      ProblemCompiler(*source, findings, *this, settings, batch, isCheck).compile();
    });
  } catch (Error& error) {
    if (error.message.find(' ' + std::to_string(batch)) != std::string::npos && isCheck)
      error.message +=
          " Here sample has drawn " + std::to_string(batch) + " rows, as it may under minibatch noise.";
    throw;
  }
  annotations = std::move(findings.annotations);
  const formula::Order order(*graph_, std::array{f_.value, f_.gradient});
  cost = formula::costOf(order);
  mostTerms = order.mostTerms;
}

formula::Constants CompiledProblem::constants() const {
  std::vector<Id> roots{f_.value, f_.gradient};
  for (const auto& [name, value] : names) {
    if (name == "h" || isConstant(name)) roots.push_back(value.id);
  }
  return {*graph_, sources_, roots};
}

std::shared_ptr<const formula::Program> CompiledProblem::program() const {
  if (program_) return program_;
  auto program = std::make_shared<formula::Program>(Graph(0), (*graph_)[point_].terms);
  formula::Importer import(*graph_, program->graph);
  import.known[point_] = program->point;
  if (drawnRows_ != kAbsent) import.known[drawnRows_] = program->graph.slot((*graph_)[drawnRows_].terms);
  formula::Constants(*graph_, sources_, std::array{f_.value, f_.gradient}).supply(import, program->graph);
  program->value = import(f_.value);
  program->typedNodes = program->graph.size();
  program->gradient = import(f_.gradient);
  return program_ = program;
}

Point CompiledProblem::constant(const std::string& name, int size) const {
  const Id id = names.at(name).id;
  const auto table = formula::Constants(*graph_, sources_, std::array{id})[id];
  return Point::NullaryExpr(size, [&](Eigen::Index at) { return (*table)[at % table->size()]; });
}

Id CompiledProblem::inlined(const std::string& name, Graph& into, Id x, bool computes) const {
  const Id id = names.at(name).id;
  formula::Importer import(*graph_, into);
  import.known[point_] = x;
  if (computes) formula::Constants(*graph_, sources_, std::array{id}).supply(import, into);
  return import(id);
}

std::shared_ptr<const CompiledProblem> problemOf(const Settings& settings) {
  return settings.remembered<CompiledProblem>("problem", [&] {
    static Recent<CompiledProblem> kept;
    const std::string key = std::to_string(settings.shape().dimension) + settings.json().dump();
    auto problem = kept.find(key);
    if (problem) return problem;
    kept.add(key, problem = std::make_shared<CompiledProblem>(settings));
    kept.trim(kMostProblemsKept);
    return problem;
  });
}

std::shared_ptr<const CompiledProblem> problemIfAny(const Settings& objective) {
  return objective.has("text") ? problemOf(objective) : nullptr;
}

std::shared_ptr<regression::Design> problemDesignOf(const Json& problem) {
  Json objective = problem;
  // With an intercept the columns are centred. Its own column, the last, is then left out.
  objective["intercept"] = true;
  objective["loss"] = hasTwoLabels(objective) ? "logistic" : "squared";
  return regression::designOf(objective);
}

}  // namespace hdlab::objective
