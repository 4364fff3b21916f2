// Charts with labelled axes, on a page of SVG.
#ifndef ENGINE_DEMO_CHART_H
#define ENGINE_DEMO_CHART_H

#include <string>
#include <vector>

namespace engine {

struct Point {
  double X, Y;
};
using Line = std::vector<Point>;

/// A rectangle of the page, in pixels.
struct Box {
  double Left, Top, Width, Height;
};

/// Collects lines, and fits its axes to them when it is drawn.
class Chart {
public:
  Chart(std::string Title, std::string XLabel, std::string YLabel);

  /// A line of one point is a dot of diameter \p Width. A layer that has a
  /// \p Name is listed in the legend.
  void add(std::vector<Line> Lines, const char *Colour, double Width,
           std::string Name = {});

  std::string draw(const Box &Area) const;

  /// Gives both axes one scale, as a map needs.
  bool KeepsShape = false;
  /// The least that the Y axis spans, so that noise is not magnified.
  double LeastSpan = 1;

private:
  struct Layer {
    std::vector<Line> Lines;
    const char *Colour;
    double Width;
    std::string Name;
  };

  std::string drawLegend(const Box &Plot) const;

  std::string Title, XLabel, YLabel;
  std::vector<Layer> Layers;
};

/// A whole SVG file around the drawn charts in \p Body.
std::string svgPage(const std::string &Title, double Width, double Height,
                    const std::string &Body);

} // namespace engine

#endif
