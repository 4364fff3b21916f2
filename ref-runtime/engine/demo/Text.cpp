// The summary and the trace of a flight.
#include "demo/Reports.h"

#include "demo/Decimal.h"
#include "physics/Grove.h"

#include <algorithm>

namespace engine {

std::string summaryText(const Flight &Flown) {
  const Sample &First = Flown.samples().front(), &Last = Flown.samples().back();
  auto Change = [](const char *Name, double From, double To, const char *Unit) {
    return Name + decimal(From, 1) + " to " + decimal(To, 1) + Unit + "\n";
  };
  std::string Text = Change("time      ", First.Time, Last.Time, " s");
  if (Flown.hasAircraft())
    Text += Change("altitude  ", First.Position.z, Last.Position.z, " m") +
            Change("airspeed  ", First.Airspeed, Last.Airspeed, " m/s") +
            Change("heading   ", First.Angles.Heading, Last.Angles.Heading,
                   " degrees");
  if (const Grove *Trees = Flown.trees()) {
    std::size_t MostAwake = 0;
    double MostBent = 0;
    for (const Sample &Taken : Flown.samples()) {
      MostAwake = std::max(MostAwake, Taken.AwakeTrees);
      MostBent = std::max(MostBent, Taken.TreeBend);
    }
    Text += "trees     " + std::to_string(Trees->sites().size()) +
            ", at most " + std::to_string(MostAwake) + " awake, bent up to " +
            decimal(MostBent, 2) + " m\n";
  }
  if (Flown.hitGround())
    Text += "the aircraft hit the ground\n";
  return Text;
}

std::string traceCsv(const Flight &Flown) {
  std::string Text = "time,altitude,airspeed,heading,pitch,roll,x,y,energy\n";
  for (const Sample &Taken : Flown.samples()) {
    for (double Value :
         {Taken.Time, Taken.Position.z, Taken.Airspeed, Taken.Angles.Heading,
          Taken.Angles.Pitch, Taken.Angles.Roll, Taken.Position.x,
          Taken.Position.y, Taken.Energy})
      Text += decimal(Value, 3) + ",";
    Text.back() = '\n';
  }
  return Text;
}

} // namespace engine
