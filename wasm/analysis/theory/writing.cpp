#include "analysis/theory/writing.hpp"

#include <nlohmann/json.hpp>

#include "analysis/theory/suggestion.hpp"

namespace hdlab::theory {
namespace {

void putPoint(Json& object, const char* name, const Point& x) {
  if (x.size() > 0) put(object, name, {x.data(), static_cast<std::size_t>(x.size())});
}

void putCurve(Json& object, const Curve& curve) {
  put(object, "values", curve);
  for (const End end : {kNear, kFar}) {
    const Exponent exponent = exponentOf(curve, end);
    Json& out = object[end == kNear ? "near" : "far"];
    put(out, "exponent", simplified(exponent));
    put(out, "measured", exponent.value);
    put(out, "change", exponent.change);
    put(out, "radius", exponent.radius);
  }
}

}  // namespace

void put(Json& object, const char* name, double value) { object[name] = value; }

void put(Json& object, const char* name, const char* text) { object[name] = std::string_view(text); }

void put(Json& object, const char* name, std::span<const double> values) {
  Json& list = object[name];
  for (const double value : values) list.push_back(value);
}

void put(Json& object, const char* name, const Finding& finding) {
  Json& out = object[name];
  put(out, "status", nameOf(finding.status));
  if (finding.reason != nullptr) put(out, "reason", finding.reason);
  put(out, "constant", finding.constant);
  const std::span<const Witness> witnesses = finding.witnesses;
  for (const Witness& witness : witnesses.last(std::min<std::size_t>(witnesses.size(), 4))) {
    Json entry;
    putPoint(entry, "x", witness.x);
    putPoint(entry, "p", witness.p);
    put(entry, "ratio", witness.ratio);
    out["witnesses"].push_back(std::move(entry));
  }
}

void put(Json& object, const char* name, const Profile& profile) {
  Json& out = object[name];
  putCurve(out["least"], profile.least);
  putCurve(out["greatest"], profile.greatest);
}

void putMinimum(Json& object, const Minimum& minimum, bool whole) {
  constexpr std::array kNames{"stated",       "estimated",     "unbounded",
                              "not-attained", "not-converged", "undefined"};
  put(object, "status", kNames[minimum.status]);
  put(object, "f", minimum.point.value);
  put(object, "gradientNorm", lengthOf(minimum.point.gradient));
  putPoint(object, "x", whole ? minimum.point.x : shortened(minimum.point.x));
}

const char* nameOf(Finding::Status status) {
  constexpr std::array kNames{"holds", "no-violation-found", "unchecked", "violated"};
  return kNames[status];
}

}  // namespace hdlab::theory
