#pragma once

#include <string>

namespace hdlab {

// The whole catalog as JSON, for the page's controls and the manual.
std::string describeCatalog();

}  // namespace hdlab
