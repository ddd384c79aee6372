// A problem's text as a graph. Its parameters are numbers in it, and its constants are computed only when
// they are needed, so that checking a text is quick.
#pragma once

#include "data/design.hpp"
#include "language/constants.hpp"
#include "language/program.hpp"
#include "language/script/algebra.hpp"
#include "schema/settings.hpp"

namespace hdlab::objective {

class CompiledProblem {
 public:
  // With a `batch` size, `sample` gives so many drawn rows, which are the second slot. A check also refuses a
  // sum over them. Throws a formula::Error or a MissingParameter.
  explicit CompiledProblem(const Settings& settings, int batch = 0, bool isCheck = false);

  // The computation of the constants that f, its gradient and h need, and of those that a rule can read.
  formula::Constants constants() const;

  // These compute what they need.
  std::shared_ptr<const formula::Program> program() const;
  // A number fills `size`.
  Point constant(const std::string& name, int size) const;
  // Writes a named value into another graph, at the point x. Without `computes`, the result is fit only to
  // check shapes.
  formula::Id inlined(const std::string& name, formula::Graph& into, formula::Id x, bool computes) const;

  bool isConstant(const std::string& name) const {
    return names.contains(name) && !(*graph_)[names.at(name).id].varies;
  }

  std::shared_ptr<const script::Script> source;
  script::Annotations annotations;
  std::map<std::string, script::Value> names;  // what the text assigns, its parameters, and the table's two
  int rows = 0;                                // of `sample`; 0 without it
  double cost = 0;                             // nanoseconds for f and its gradient
  int mostTerms = 1;                           // of any value that varies

 private:
  friend class ProblemCompiler;

  std::unique_ptr<formula::Graph> graph_;
  std::vector<formula::Source> sources_;
  formula::Id point_ = 0;
  formula::Id drawnRows_ = formula::kAbsent;
  formula::Derivatives f_{};
  mutable std::shared_ptr<const formula::Program> program_;
};

// The problem on all its rows. Recent ones are kept.
std::shared_ptr<const CompiledProblem> problemOf(const Settings& settings);

// Null for another kind of objective.
std::shared_ptr<const CompiledProblem> problemIfAny(const Settings& objective);

// The rows behind `features` and `target`. Throws a Refusal.
std::shared_ptr<regression::Design> problemDesignOf(const Json& problem);

}  // namespace hdlab::objective
