// Runs the native build of the core for peers.ts. A line of JSON sets the job, or asks for it to be run: then
// the answer has its seconds and each run's last f.
#include <chrono>
#include <iostream>
#include <nlohmann/json.hpp>
#include <numeric>

#include "data/table.hpp"
#include "run/run_task.hpp"

using namespace hdlab;

namespace {

Experiment experimentOf(const Json& job) {
  if (job.contains("table")) {
    const Json& table = job["table"];
    regression::openTable(table["key"], table["columns"].dump(), table["rows"]);
    regression::fillTable(table["key"], 0, table["values"].get<Numbers>());
  }
  return Experiment(job["document"].dump());
}

Json timed(const Experiment& experiment) {
  const auto start = std::chrono::steady_clock::now();
  std::vector<int> cells(Sweep(experiment).cellCount());
  std::iota(cells.begin(), cells.end(), 0);
  RunTask task(experiment, 0, cells, 0, experiment.replicates(), {.to = experiment.steps()});
  while (!task.advance(1e9)) {
  }
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  return {{"seconds", taken.count()}, {"finals", task.takeReport().f}};
}

}  // namespace

int main() try {
  std::optional<Experiment> experiment;
  for (std::string line; std::getline(std::cin, line);) {
    const Json request = Json::parse(line);
    if (request.is_object()) {
      experiment = experimentOf(request);
    } else {
      std::cout << timed(experiment.value()) << '\n' << std::flush;
    }
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
