#include <array>

#include "catalog/start/start.hpp"

namespace hdlab {
namespace {

// A normal vector, scaled to the radius. A lane whose draws are all 0 has no direction and draws again.
Block onSphere(const StartSource& source) {
  const Shape shape = source.settings.shape();
  NormalStreams normals(source.runs, source.purpose, shape.dimension);
  Block direction = shape.block();
  Lanes squares = shape.lanes();
  while ((squares == 0).any()) {
    direction = (shape.spread(squares) == 0).select(normals.next(), direction);
    Block terms = direction.square();
    sumCoordinates(shape, terms, squares);
  }
  const Lanes length = squares.sqrt();
  const Lanes radius = source.settings.lanes("radius");
  return direction / shape.spread(length) * shape.spread(radius);
}

constexpr Parameter kCoordinates{
    .name = "x", .label = "Coordinates", .help = "One number for each dimension.", .type = Type::kVector};
constexpr Parameter kValue{
    .name = "value", .label = "Value", .help = "Every coordinate's value.", .initial = 1, .slider = {-5, 5}};
constexpr Parameter kRadius{.name = "radius",
                            .label = "Radius",
                            .help = "The distance from the origin.",
                            .range = from(0),
                            .initial = 2,
                            .slider = {0.01, 100, true}};

constexpr std::array kAll{
    StartEntry{.kind = {.name = "default",
                        .title = "Default",
                        .help = "The function's usual starting point. For the momentum, it is zero."},
               .make = [](const StartSource& s) { return s.settings.shape().repeat(s.fallback); }},
    StartEntry{.kind = {.name = "point",
                        .title = "A point",
                        .help = "The given point.",
                        .parameters = {&kCoordinates, 1}},
               .make = [](const StartSource& s) { return s.settings.vector("x"); }},
    StartEntry{.kind = {.name = "constant",
                        .title = "All coordinates equal",
                        .help = "The same value in every coordinate.",
                        .parameters = {&kValue, 1}},
               .make = [](const StartSource& s) -> Block {
                 return s.settings.shape().spread(s.settings.lanes("value"));
               }},
    StartEntry{
        .kind =
            {.name = "random",
             .title = "Random",
             .help =
                 "A uniformly random point on a sphere around the origin, drawn again for each replicate.",
             .parameters = {&kRadius, 1}},
        .make = onSphere,
        .random = true}};

}  // namespace

std::span<const StartEntry> starts() { return kAll; }

}  // namespace hdlab
