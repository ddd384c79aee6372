#pragma once

#include <nlohmann/json_fwd.hpp>

namespace hdlab {

// Keeps fields in the order written, so that saved files read well.
using Json = nlohmann::ordered_json;

}  // namespace hdlab
