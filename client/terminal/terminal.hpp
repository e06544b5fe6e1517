#pragma once

#include <memory>
#include <string>

#include "client/terminal/grid.hpp"
#include "common/util/time.hpp"

namespace stampede::terminal {

/// Controls the terminal for this object's lifetime; at most one may exist. The original modes are restored
/// on exit, on suspension and on a fatal signal.
class Terminal {
public:
    struct Size {
        int columns = 0;
        int rows = 0;

        bool operator==(const Size&) const = default;
    };

    /// Throws `std::runtime_error` if stdin or stdout is not a usable terminal.
    Terminal();
    ~Terminal();

    [[nodiscard]] static Size get_size();
    /// Returns the available input bytes, blocking for at most `timeout`; empty if there are none.
    static std::string read_input(Time timeout);
    /// Does not block: the output thread writes the changed cells, and drops frames if the terminal is slow.
    void present_frame(Grid grid);

    /// Whether a termination signal was received or stdin was closed.
    [[nodiscard]] static bool is_interrupted();
    /// Whether SIGTSTP was received since the last call. If so, the caller should call `suspend`.
    [[nodiscard]] static bool take_suspend_request();
    /// Stops the process, and returns after SIGCONT.
    void suspend();

private:
    struct Impl;
    std::unique_ptr<Impl> impl_;
};

}  // namespace stampede::terminal
