// Fits axes, chooses ticks and writes the SVG of a chart.
#include "demo/Chart.h"

#include "demo/Decimal.h"

#include <algorithm>
#include <cmath>

namespace engine {
namespace {

/// The values along one axis, and the pixels that they fall on.
struct Axis {
  double Start, Pixels; ///< Pixels is negative for an axis that points up.
  double Min = HUGE_VAL, Max = -HUGE_VAL;

  void include(double Value) {
    Min = std::min(Min, Value);
    Max = std::max(Max, Value);
  }

  void widenTo(double Span) {
    if (Min > Max)
      Min = Max = 0;
    double Extra = std::max(Span - (Max - Min), 0.0) / 2;
    Min -= Extra;
    Max += Extra;
  }

  double unitsPerPixel() const { return (Max - Min) / std::abs(Pixels); }
  double pixelOf(double Value) const {
    return Start + Pixels * (Value - Min) / (Max - Min);
  }

  /// Calls \p Draw with the pixel and the text of round values, which are at
  /// least \p Gap pixels apart.
  template <class Function> void forEachTick(double Gap, Function Draw) const {
    double Least = Gap * unitsPerPixel();
    double Power = std::pow(10, std::floor(std::log10(Least)));
    double Step = Power * (Least <= 2 * Power   ? 2
                           : Least <= 5 * Power ? 5
                                                : 10);
    int Places = std::max(-static_cast<int>(std::floor(std::log10(Step))), 0);
    double First = std::ceil(Min / Step);
    for (int I = 0; I * Gap <= std::abs(Pixels); ++I)
      if (double Value = (First + I) * Step; Value <= Max)
        Draw(pixelOf(Value), decimal(Value, Places));
  }
};

std::string escape(const std::string &Text) {
  std::string Result;
  for (char C : Text)
    Result += C == '&'   ? "&amp;"
              : C == '<' ? "&lt;"
              : C == '>' ? "&gt;"
                         : std::string(1, C);
  return Result;
}

std::string pair(double X, double Y) {
  return decimal(X, 1) + " " + decimal(Y, 1);
}

std::string text(double X, double Y, const char *Anchor,
                 const std::string &Content, const char *More = "") {
  return "<text transform=\"translate(" + pair(X, Y) + ")" + More +
         "\" text-anchor=\"" + Anchor + "\">" + escape(Content) + "</text>\n";
}

std::string bold(const std::string &Content) {
  return "<g font-weight=\"bold\">" + Content + "</g>\n";
}

std::string path(const std::string &Steps, const char *Colour, double Width) {
  return "<path d=\"" + Steps + "\" fill=\"none\" stroke=\"" + Colour +
         "\" stroke-width=\"" + decimal(Width, 1) + "\"/>\n";
}

std::string segment(double X1, double Y1, double X2, double Y2) {
  return "M" + pair(X1, Y1) + "L" + pair(X2, Y2);
}

std::string stepsOf(const std::vector<Line> &Lines, const Axis &X,
                    const Axis &Y) {
  std::string Steps;
  for (const Line &Points : Lines) {
    for (const Point &P : Points)
      Steps += (&P == &Points.front() ? "M" : " ") +
               pair(X.pixelOf(P.X), Y.pixelOf(P.Y));
    if (Points.size() == 1)
      Steps += "h0";
  }
  return Steps;
}

} // namespace

Chart::Chart(std::string Title, std::string XLabel, std::string YLabel)
    : Title(std::move(Title)), XLabel(std::move(XLabel)),
      YLabel(std::move(YLabel)) {}

void Chart::add(std::vector<Line> Lines, const char *Colour, double Width,
                std::string Name) {
  Layers.push_back({std::move(Lines), Colour, Width, std::move(Name)});
}

std::string Chart::draw(const Box &Area) const {
  Box Plot{Area.Left + 64, Area.Top + 24, Area.Width - 80, Area.Height - 64};
  double Right = Plot.Left + Plot.Width, Bottom = Plot.Top + Plot.Height;
  Axis X{Plot.Left, Plot.Width}, Y{Bottom, -Plot.Height};
  for (const Layer &Drawn : Layers)
    for (const Line &Points : Drawn.Lines)
      for (const Point &P : Points) {
        X.include(P.X);
        Y.include(P.Y);
      }
  X.widenTo(std::max((X.Max - X.Min) * 1.04, 1.0));
  Y.widenTo(std::max((Y.Max - Y.Min) * 1.1, LeastSpan));
  if (KeepsShape) {
    double Scale = std::max(X.unitsPerPixel(), Y.unitsPerPixel());
    X.widenTo(Scale * Plot.Width);
    Y.widenTo(Scale * Plot.Height);
  }

  std::string Grid, Labels;
  X.forEachTick(48, [&](double Pixel, const std::string &Value) {
    Grid += segment(Pixel, Plot.Top, Pixel, Bottom);
    Labels += text(Pixel, Bottom + 15, "middle", Value);
  });
  Y.forEachTick(20, [&](double Pixel, const std::string &Value) {
    Grid += segment(Plot.Left, Pixel, Right, Pixel);
    Labels += text(Plot.Left - 6, Pixel + 4, "end", Value);
  });
  std::string Frame = segment(Plot.Left, Plot.Top, Plot.Left, Bottom) + "L" +
                      pair(Right, Bottom);

  std::string Svg = path(Grid, "#e6e6e6", 1) + path(Frame, "#666", 1) + Labels;
  for (const Layer &Drawn : Layers)
    Svg += path(stepsOf(Drawn.Lines, X, Y), Drawn.Colour, Drawn.Width);
  return Svg + bold(text(Plot.Left, Plot.Top - 8, "start", Title)) +
         text(Plot.Left + Plot.Width / 2, Bottom + 31, "middle", XLabel) +
         text(Area.Left + 18, Plot.Top + Plot.Height / 2, "middle", YLabel,
              " rotate(-90)") +
         drawLegend(Plot);
}

std::string Chart::drawLegend(const Box &Plot) const {
  constexpr double CharacterWidth = 7;
  std::string Svg;
  double X = Plot.Left + Plot.Width, Y = Plot.Top - 12;
  for (auto It = Layers.rbegin(); It != Layers.rend(); ++It) {
    if (It->Name.empty())
      continue;
    X -= CharacterWidth * static_cast<double>(It->Name.size());
    Svg += text(X, Y + 4, "start", It->Name) +
           path(segment(X - 9, Y, X - 9, Y), It->Colour, 8);
    X -= 26;
  }
  return Svg;
}

std::string svgPage(const std::string &Title, double Width, double Height,
                    const std::string &Body) {
  std::string Size = "width=\"" + decimal(Width, 0) + "\" height=\"" +
                     decimal(Height, 0) + "\"";
  return "<svg xmlns=\"http://www.w3.org/2000/svg\" " + Size +
         " viewBox=\"0 0 " + pair(Width, Height) +
         "\" font-family=\"sans-serif\" font-size=\"12\" fill=\"#222\" "
         "stroke-linecap=\"round\" stroke-linejoin=\"round\">\n<title>" +
         escape(Title) + "</title>\n<rect " + Size + " fill=\"#fff\"/>\n" +
         bold(text(12, 24, "start", Title, " scale(1.35)")) + Body + "</svg>\n";
}

} // namespace engine
