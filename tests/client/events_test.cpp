#include <SFML/Config.hpp>
#include <gmock/gmock.h>

#include "client/desktop/sfml/event_translator.hpp"

namespace stampede::desktop {
namespace {

using Axis = sf::Joystick::Axis;
using testing::ElementsAre;
using testing::IsEmpty;

#if SFML_VERSION_MAJOR >= 3

sf::Event make_focus_event(bool gained) {
    return gained ? sf::Event(sf::Event::FocusGained{}) : sf::Event(sf::Event::FocusLost{});
}
sf::Event make_button_event(unsigned number) {
    return sf::Event::JoystickButtonPressed{0, number};
}
sf::Event make_axis_event(Axis axis, float position) {
    return sf::Event::JoystickMoved{0, axis, position};
}
sf::Event make_scroll_event(sf::Mouse::Wheel wheel, float steps) {
    return sf::Event::MouseWheelScrolled{wheel, steps, {}};
}
constexpr auto vertical_wheel = sf::Mouse::Wheel::Vertical;
constexpr auto horizontal_wheel = sf::Mouse::Wheel::Horizontal;

#else

sf::Event make_focus_event(bool gained) {
    return {.type = gained ? sf::Event::GainedFocus : sf::Event::LostFocus};
}
sf::Event make_button_event(unsigned number) {
    return {.type = sf::Event::JoystickButtonPressed, .joystickButton = {0, number}};
}
sf::Event make_axis_event(Axis axis, float position) {
    return {.type = sf::Event::JoystickMoved, .joystickMove = {0, axis, position}};
}
sf::Event make_scroll_event(sf::Mouse::Wheel wheel, float steps) {
    return {.type = sf::Event::MouseWheelScrolled, .mouseWheelScroll = {wheel, steps, 0, 0}};
}
constexpr auto vertical_wheel = sf::Mouse::VerticalWheel;
constexpr auto horizontal_wheel = sf::Mouse::HorizontalWheel;

#endif

class EventTranslation : public testing::Test {
protected:
    /// "+Key" for a press, "-Key" for a release, and the number of steps for the wheel.
    std::vector<std::string> translate_events(std::initializer_list<sf::Event> events) {
        for (const sf::Event& event : events) translator_.translate_event(event);
        std::vector<std::string> descriptions;
        for (const Event& event : translator_.take_events()) {
            if (event.kind == Event::Kind::key_down) descriptions.push_back("+" + event.text);
            if (event.kind == Event::Kind::key_up) descriptions.push_back("-" + event.text);
            if (event.kind == Event::Kind::wheel) descriptions.push_back(std::to_string(event.y));
        }
        return descriptions;
    }

private:
    EventTranslator translator_;
};

TEST_F(EventTranslation, IgnoresGamepadInputWithoutFocus) {
    EXPECT_THAT(
        translate_events({make_focus_event(false), make_button_event(0), make_axis_event(Axis::Y, 100)}),
        IsEmpty());
    EXPECT_THAT(
        translate_events({make_focus_event(true), make_button_event(0), make_axis_event(Axis::Y, 100)}),
        ElementsAre("+PadA", "+PadDown"));
}

TEST_F(EventTranslation, AxisThresholdsHaveHysteresis) {
    EXPECT_THAT(translate_events({make_axis_event(Axis::Y, 60)}), IsEmpty());
    EXPECT_THAT(translate_events({make_axis_event(Axis::Y, 61), make_axis_event(Axis::Y, 41),
                                  make_axis_event(Axis::Y, 61)}),
                ElementsAre("+PadDown"));
    EXPECT_THAT(translate_events({make_axis_event(Axis::Y, 40)}), ElementsAre("-PadDown"));
}

TEST_F(EventTranslation, ReversingAnAxisReleasesOneKeyAndPressesTheOther) {
    EXPECT_THAT(translate_events({make_axis_event(Axis::X, -100), make_axis_event(Axis::X, 100)}),
                ElementsAre("+PadLeft", "-PadLeft", "+PadRight"));
}

TEST_F(EventTranslation, AccumulatesFractionalScrollsAndIgnoresHorizontalOnes) {
    EXPECT_THAT(
        translate_events({make_scroll_event(vertical_wheel, 0.5F), make_scroll_event(horizontal_wheel, 3),
                          make_scroll_event(vertical_wheel, 0.25F)}),
        IsEmpty());
    EXPECT_THAT(
        translate_events({make_scroll_event(vertical_wheel, 0.25F), make_scroll_event(vertical_wheel, -2)}),
        ElementsAre("1", "-2"));
}

}  // namespace
}  // namespace stampede::desktop
