// Sets of labelled points in the plane, which a name, a seed and a noise level fix. Links depend on every
// bit.
#pragma once

#include "data/table.hpp"
#include "schema/json.hpp"
#include "schema/kind.hpp"

namespace hdlab::regression {

struct GeneratedSet {
  Kind kind;
  // A point with that label, from three uniform draws.
  Pack (*place)(int label, double along, double u, double v);
};

std::span<const GeneratedSet> generatedSets();

bool isGenerated(const Json& data);
// Writes out the seed and the noise of a generated set, and refuses them for any other. Throws a Refusal.
void settleGenerated(Json& data);
// The table whose key is the JSON of a settled `data`; null for any other key.
std::shared_ptr<const Table> generatedTable(const std::string& key);

}  // namespace hdlab::regression
