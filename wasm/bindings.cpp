// The core's face to JavaScript. Arrays are copied in and out, so nothing outside points into the heap.
#include <emscripten/bind.h>

#include "experiment/describe.hpp"
#include "experiment/refusal.hpp"
#include "run/plan.hpp"
#include "run/run_task.hpp"
#include "run/step_size_search.hpp"
#include "run/summary.hpp"
#include "view/landscape.hpp"

namespace {

using emscripten::val;
using namespace hdlab;

EMSCRIPTEN_DECLARE_VAL_TYPE(Float64Array);
EMSCRIPTEN_DECLARE_VAL_TYPE(Text);
EMSCRIPTEN_DECLARE_VAL_TYPE(Texts);
EMSCRIPTEN_DECLARE_VAL_TYPE(TrendName);

template <class Values>
Float64Array copyOut(const Values& values) {
  return Float64Array(val(emscripten::typed_memory_view(values.size(), values.data())).call<val>("slice"));
}

Numbers copyIn(const Float64Array& array) {
  Numbers numbers(array["length"].as<std::size_t>());
  val(emscripten::typed_memory_view(numbers.size(), numbers.data())).call<void>("set", array);
  return numbers;
}

// A value object whose members may be arrays of numbers.
template <class Owner>
struct Record : emscripten::value_object<Owner> {
  using emscripten::value_object<Owner>::value_object;

  template <Numbers Owner::* member>
  Record& numbers(const char* name) {
    this->field(
        name, +[](const Owner& owner) { return copyOut(owner.*member); },
        +[](Owner& owner, Float64Array array) { owner.*member = copyIn(array); });
    return *this;
  }

  template <class Value, class Getter>
  Record& output(const char* name, Getter getter) {
    this->field(name, +getter, +[](Owner&, Value) {});
    return *this;
  }
};

// A C++ exception carries no message into JavaScript, so a refusal is returned as a value.
struct Reading {
  explicit Reading(const std::string& text) {
    try {
      read.emplace(text);
    } catch (const Refusal& error) {
      refusal = error.what();
    }
  }

  const Experiment& experiment() const { return read.value(); }

  std::optional<Experiment> read;
  std::string refusal;
};

void bindRecords() {
  using emscripten::value_object;
  value_object<Recording>("Recording")
      .field("curves", &Recording::curves)
      .field("path", &Recording::path)
      .field("finalPoints", &Recording::finalPoints)
      .field("from", &Recording::from)
      .field("to", &Recording::to);
  Record<Report>("Report")
      .numbers<&Report::status>("status")
      .numbers<&Report::steps>("steps")
      .numbers<&Report::f>("f")
      .numbers<&Report::gap>("gap")
      .numbers<&Report::stepsToTarget>("stepsToTarget")
      .numbers<&Report::gradients>("gradients")
      .numbers<&Report::x>("x")
      .numbers<&Report::samples>("samples")
      .numbers<&Report::trace>("trace")
      .numbers<&Report::path>("path")
      .field(
          "reasons", +[](const Report& report) { return Texts(val::array(report.reasons)); },
          +[](Report& report, Texts texts) {
            report.reasons = emscripten::vecFromJSArray<std::string>(texts);
          });
  value_object<Band>("Band")
      .field("low", &Band::low)
      .field("median", &Band::median)
      .field("high", &Band::high);
  Record<Rate>("Rate")
      .output<TrendName>("trend",
                         [](const Rate& rate) {
                           constexpr std::array kNames{"unknown", "linear", "sublinear", "stalled",
                                                       "growing"};
                           return TrendName(val(kNames.at(static_cast<std::size_t>(rate.trend))));
                         })
      .field("value", &Rate::value);
  Record<MethodResult>("MethodResult")
      .numbers<&MethodResult::steps>("steps")
      .numbers<&MethodResult::gap>("gap")
      .numbers<&MethodResult::low>("low")
      .numbers<&MethodResult::high>("high")
      .numbers<&MethodResult::path>("path")
      .output<Text>("reason", [](const MethodResult& result) { return Text(val(result.reason)); })
      .field("completed", &MethodResult::completed)
      .field("converged", &MethodResult::converged)
      .field("diverged", &MethodResult::diverged)
      .field("failed", &MethodResult::failed)
      .field("finalGap", &MethodResult::finalGap)
      .field("stepsToTarget", &MethodResult::stepsToTarget)
      .field("endStep", &MethodResult::endStep)
      .field("rate", &MethodResult::rate);
  value_object<Extent>("Extent")
      .field("left", &Extent::left)
      .field("right", &Extent::right)
      .field("bottom", &Extent::bottom)
      .field("top", &Extent::top);
  Record<Grid>("Grid")
      .numbers<&Grid::gaps>("gaps")
      .field("columns", &Grid::columns)
      .field("rows", &Grid::rows);
  emscripten::value_array<PlanePoint>("PlanePoint")
      .element(emscripten::index<0>())
      .element(emscripten::index<1>());
}

}  // namespace

EMSCRIPTEN_BINDINGS(hdlab) {
  using emscripten::class_;
  emscripten::register_type<Float64Array>("Float64Array");
  emscripten::register_type<Text>("string");
  emscripten::register_type<Texts>("string[]");
  emscripten::register_type<TrendName>("'unknown' | 'linear' | 'sublinear' | 'stalled' | 'growing'");
  bindRecords();

  emscripten::function("describeCatalog", &describeCatalog);
  emscripten::function("estimateSeconds", &estimateSeconds);
  emscripten::function("replicatesPerTask", &replicatesPerTask);

  class_<Reading>("Reading")
      .constructor<const std::string&>()
      .function(
          "refusal", +[](const Reading& reading) { return reading.refusal; })
      .function("experiment", +[](const Reading& reading) { return reading.experiment(); });
  class_<Experiment>("Experiment")
      .function("text", &Experiment::text)
      .function(
          "minimum", +[](const Experiment& experiment) {
            return makeObjective(experiment.settings(1).child("objective")).minimum[0];
          });
  class_<RunTask>("RunTask")
      .constructor<Experiment, int, int, int, const Recording&>()
      .function("advance", &RunTask::advance)
      .function("progress", &RunTask::progress)
      .function("takeReport", &RunTask::takeReport);
  class_<Summary>("Summary")
      .constructor<const Experiment&, const Recording&>()
      .function("add", &Summary::add)
      .function("result", &Summary::result);
  class_<StepSizeSearch>("StepSizeSearch")
      .constructor<Experiment, int>()
      .function("advance", &StepSizeSearch::advance)
      .function("best", &StepSizeSearch::best);
  class_<LandscapeTask>("LandscapeTask")
      .constructor<const Experiment&, const Extent&>()
      .function("advance", &LandscapeTask::advance)
      .function("grid", &LandscapeTask::grid);
  class_<Plane>("Plane")
      .constructor<const Experiment&>()
      .function("start", &Plane::start)
      .function("isUniform", &Plane::isUniform)
      .function(
          "minimizers",
          +[](const Plane& plane) {
            Numbers flat;
            for (const PlanePoint& point : plane.minimizers())
              flat.insert(flat.end(), point.begin(), point.end());
            return copyOut(flat);
          })
      .function(
          "pointAt", +[](const Plane& plane, double a, double b) { return copyOut(plane.pointAt(a, b)); });
}
