#include "experiment/describe.hpp"
#include "support.hpp"

namespace hdlab::test {
namespace {

const Json kShort = Json::parse(R"({"objective": {"kind": "skewed-power"},
  "noise": {"kind": "multiplicative", "variance": 0.1},
  "methods": [{"kind": "first-explicit", "stepSize": 0.1, "damping": 1}]})");

Json patched(const char* patch) {
  Json document = kShort;
  document.merge_patch(Json::parse(patch));
  return document;
}

Json read(const Json& document) { return Json::parse(Experiment(document.dump()).text()); }

TEST(Document, WritesOutDefaultsButNotWhatFollowsOtherFields) {
  EXPECT_EQ(read(kShort),
            Json::parse(R"({"version": 1, "engine": 2, "objective": {"kind": "skewed-power", "power": 4},
    "dimension": 2, "start": {"kind": "default"}, "startMomentum": {"kind": "default"},
    "noise": {"kind": "multiplicative", "variance": 0.1, "perCoordinate": true},
    "steps": 10000, "replicates": 1, "seed": 1, "tolerance": 1e-300, "targetGap": 1e-8,
    "methods": [{"kind": "first-explicit", "stepSize": 0.1, "damping": 1, "kinetic": {"kind": "matched"},
                 "dampGradient": true, "schedule": {"kind": "constant"}}]})"));
}

TEST(Document, TakesItsDimensionFromAPointAndItsEnergyFromTheObjective) {
  const Json document =
      read(patched(R"({"objective": {"kind": "rosenbrock"}, "start": {"kind": "point", "x": [1, 2, 3]}})"));
  EXPECT_EQ(document["dimension"], 3);
  EXPECT_EQ(document["methods"][0]["kinetic"]["kind"], "relativistic");
}

TEST(Document, RefusalsNameTheFieldAndWhatIsAllowed) {
  const std::vector<std::pair<const char*, const char*>> cases{
      {R"({"steps": 1.5})", "steps: must be a whole number from 0 up to 100000000, not 1.5."},
      {R"({"seed": "7"})", "seed: must be a whole number from 0 up to 4294967295, not \"7\"."},
      {R"({"objective": {"power": 1}})", "objective.power: must be a number above 1, not 1."},
      {R"({"objective": "quadratic"})", "objective: must be an object such as"},
      {R"({"objective": {"kind": "Quadratic"}})",
       R"(objective.kind: unknown kind "Quadratic". Did you mean "quadratic"?)"},
      {R"({"target_gap": 1})", "target_gap: unknown field. Did you mean \"targetGap\"?"},
      {R"({"dimension": 3})",
       "dimension: skewed-power needs a dimension from 2 up to 100000 that is a multiple of 2"},
      {R"({"start": {"kind": "point", "x": [1, null]}})", "start.x.1: must be a number, not null."},
      {R"({"startMomentum": {"kind": "point", "x": [1]}, "dimension": 2})",
       "startMomentum.x: has 1 coordinates"},
      {R"({"methods": [{"kind": "momentum", "stepSize": 1}]})", "methods.0.damping: is missing."},
      {R"({"engine": 3, "colour": 1})", "engine: this experiment is from a newer version"},
      {R"({"view": []})", "view: must be an object."}};
  for (const auto& [patch, message] : cases) {
    EXPECT_EQ(refusalOf(patched(patch).dump()).substr(0, std::strlen(message)), message);
  }
}

TEST(Document, RefusesTextThatIsNotASmallJsonObject) {
  EXPECT_NE(refusalOf("{\n\"steps\": 1,\n}").find("line 3"), std::string::npos);
  EXPECT_EQ(refusalOf(R"({"steps": 1e999})").substr(0, 6), "steps:");
  EXPECT_NE(refusalOf("[]").find("must be a JSON object"), std::string::npos);
  EXPECT_NE(refusalOf(std::string(100'000, '[')).find("nested"), std::string::npos);
  std::string wide = "[";
  while (wide.size() < 100'000) wide += "{},";
  EXPECT_NE(refusalOf(wide).find("10,000 fields"), std::string::npos);
}

TEST(Catalog, ExplainsEveryKindAndParameter) {
  const auto expectExplained = [](const auto& kinds) {
    EXPECT_FALSE(kinds.empty());
    for (const KindInfo& kind : kinds) {
      EXPECT_NE(kind.help, "") << kind.name;
      for (const ParameterInfo& parameter : kind.parameters) {
        EXPECT_NE(parameter.help, "") << parameter.name;
        EXPECT_NE(parameter.label, "") << parameter.name;
      }
    }
  };
  const Catalog catalog = describeCatalog();
  expectExplained(catalog.objective);
  expectExplained(catalog.method);
  for (const auto& kinds : {catalog.kinetic, catalog.noise, catalog.start, catalog.schedule})
    expectExplained(kinds);
}

}  // namespace
}  // namespace hdlab::test
