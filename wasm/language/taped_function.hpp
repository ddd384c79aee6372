#pragma once

#include "language/program.hpp"
#include "language/tape.hpp"
#include "schema/settings.hpp"

namespace hdlab::formula {

// Each lane's values of a graph's fields.
std::vector<Lanes> parametersOf(const Graph& graph, const Settings& settings);

// A program, run for a block.
class TapedFunction : public Function {
 public:
  // `parameters` are in the order of their places.
  TapedFunction(std::shared_ptr<const Program> program, int width, std::vector<Lanes> parameters);
  TapedFunction(const std::shared_ptr<const Program>& program, const Settings& settings)
      : TapedFunction(program, settings.shape().width, parametersOf(program->graph, settings)) {}

  void evaluate(const Block& at, Block& gradient, Lanes* value) override;

  // A fault of the domain, such as "takes the logarithm of a negative number"; else as describeOverflow.
  std::string whyNotFinite(const Block& at, int lane);

  const Program& program() const { return *program_; }

 protected:
  Workspace& workspace() { return workspace_; }

 private:
  Tape& tapeAt(const Block& at, bool withValue);

  std::shared_ptr<const Program> program_;
  Shape shape_;
  Workspace workspace_;
  std::array<std::optional<Tape>, 2> tapes_;  // each is laid out when it is first needed
};

}  // namespace hdlab::formula
