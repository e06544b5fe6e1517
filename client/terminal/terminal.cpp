#include "client/terminal/terminal.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <clocale>
#include <condition_variable>
#include <csignal>
#include <mutex>
#include <optional>
#include <stdexcept>
#include <thread>
#include <utility>

#include <langinfo.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include "client/terminal/key_decoder.hpp"

// Included last, because it defines macros with common names.
#define NCURSES_NOMACROS
#include <curses.h>

namespace stampede::terminal {
namespace {

/// A larger grid would only add blank cells to the output.
constexpr int max_columns = 400;
constexpr int max_rows = 120;

// State shared with the signal handlers.
std::atomic<bool> exit_requested = false;
std::atomic<bool> suspend_requested = false;
termios original_modes{};
std::string restore_sequence;

void write_output(std::string_view bytes) {
    // A write error means that the terminal is closed, so it cannot be reported.
    [[maybe_unused]] const ssize_t written = write(STDOUT_FILENO, bytes.data(), bytes.size());
}

/// Restores the terminal without ncurses, which is not async-signal-safe.
void handle_fatal_signal(int signal) {
    write_output(restore_sequence);
    tcsetattr(STDIN_FILENO, TCSANOW, &original_modes);
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

void install_suspend_handler() {
    std::signal(SIGTSTP, [](int) { suspend_requested = true; });
}

/// Must precede `newterm`, which otherwise installs handlers that would race with the output thread.
void install_signal_handlers() {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT})
        std::signal(signal, [](int) { exit_requested = true; });
    for (const int signal : {SIGSEGV, SIGABRT, SIGBUS, SIGFPE, SIGILL})
        std::signal(signal, handle_fatal_signal);
    std::signal(SIGWINCH, [](int) {});
    install_suspend_handler();
}

std::string get_capability(const char* name) {
    const char* const value = tigetstr(name);
    return value == nullptr ? "" : value;
}

void select_utf8_locale() {
    std::setlocale(LC_CTYPE, "");
    // Over SSH and in containers the locale is often unset, although the terminal supports UTF-8.
    if (std::string_view(nl_langinfo(CODESET)) != "UTF-8" && std::setlocale(LC_CTYPE, "C.UTF-8") == nullptr) {
        throw std::runtime_error("the game needs a UTF-8 locale; set LANG to one that 'locale -a' lists");
    }
}

short get_colour_pair(CellColour colour, bool inverse) {
    return static_cast<short>(1 + 2 * static_cast<int>(colour) + (inverse ? 1 : 0));
}

/// For a terminal of fewer than 256 colours.
short get_ansi_colour(std::size_t index) {
    constexpr std::array<short, 7> ansi_colours{COLOR_BLACK, COLOR_RED,     COLOR_GREEN, COLOR_YELLOW,
                                                COLOR_BLUE,  COLOR_MAGENTA, COLOR_CYAN};
    // Green, blue and magenta are reserved for obstacles, where they encode the height.
    constexpr std::array<short, 3> runner_colours{COLOR_RED, COLOR_CYAN, COLOR_YELLOW};
    if (index < ansi_colours.size()) return ansi_colours.at(index);
    const std::size_t runner_index = index - static_cast<std::size_t>(CellColour::first_runner);
    return runner_index < art::colour_names.size() ? runner_colours.at(runner_index % runner_colours.size())
                                                   : short{COLOR_CYAN};
}

void define_colours() {
    start_color();
    // Themes redefine the first 16 colours, so a 256-colour terminal uses the fixed entries above them.
    constexpr auto extended_palette =
        std::to_array<short>({16, 124, 28,  130, 19, 90, 30, 252, 160, 27,  178, 93, 208,
                              38, 205, 106, 246, 29, 94, 60, 151, 216, 182, 153, 174});
    static_assert(extended_palette.size() == cell_colour_count);
    const bool has_256_colours = COLORS >= 256;
    const short brightest = COLORS >= 16 ? 15 : COLOR_WHITE;
    const short white = has_256_colours ? short{231} : brightest;
    for (std::size_t index = 0; index < cell_colour_count; ++index) {
        const short colour = has_256_colours ? extended_palette.at(index) : get_ansi_colour(index);
        init_pair(get_colour_pair(static_cast<CellColour>(index), false), colour, white);
        init_pair(get_colour_pair(static_cast<CellColour>(index), true), white, colour);
    }
    wbkgd(stdscr, static_cast<chtype>(COLOR_PAIR(get_colour_pair(CellColour::black, false))) | ' ');
}

/// Resizes and clears the screen, and returns a blank grid of the same size as `grid`.
Grid reset_screen(const Grid& grid) {
    resize_term(grid.get_row_count(), grid.get_column_count());
    clearok(curscr, true);
    werase(stdscr);
    return {grid.get_column_count(), grid.get_row_count()};
}

void draw_changed_cells(const Grid& grid, const Grid& displayed) {
    for (int row = 0; row < grid.get_row_count(); ++row) {
        for (int column = 0; column < grid.get_column_count(); ++column) {
            const Cell& cell = grid.at(column, row);
            const Cell& previous = displayed.at(column, row);
            if (cell.text.empty() || cell == previous) continue;
            // Colour changes dominate the output size, so a cell is erased in its previous colour.
            const bool is_blank = cell.text == " " && !cell.inverse;
            wattr_set(stdscr, A_NORMAL,
                      get_colour_pair(is_blank ? previous.colour : cell.colour, cell.inverse), nullptr);
            mvwaddstr(stdscr, row, column, cell.text.c_str());
        }
    }
    wrefresh(stdscr);
}

}  // namespace

struct Terminal::Impl {
    void enter_game_mode() {
        wrefresh(stdscr);
        // Must follow the switch to the alternate screen, because each screen has its own kitty protocol
        // flags.
        write_output(KeyDecoder::enable_sequence);
        output_thread = std::jthread([this](const std::stop_token& stop) { run_output_loop(stop); });
    }

    void leave_game_mode() {
        output_thread = {};
        write_output(KeyDecoder::disable_sequence);
        endwin();
        // Discard queued key releases, which the shell would otherwise read.
        tcflush(STDIN_FILENO, TCIFLUSH);
    }

    void run_output_loop(const std::stop_token& stop) {
        for (Grid displayed(0, 0);;) {
            std::unique_lock lock(mutex);
            condition.wait(lock, stop, [this] { return pending_grid.has_value(); });
            if (stop.stop_requested()) return;
            Grid grid = *std::exchange(pending_grid, std::nullopt);
            lock.unlock();
            if (grid.get_row_count() != displayed.get_row_count() ||
                grid.get_column_count() != displayed.get_column_count())
                displayed = reset_screen(grid);
            draw_changed_cells(grid, displayed);
            displayed = std::move(grid);
            // Frames then wait in `pending_grid`, where a stale one is replaced, instead of in the tty's
            // buffer.
            tcdrain(STDOUT_FILENO);
        }
    }

    SCREEN* screen = nullptr;
    std::mutex mutex;
    std::condition_variable_any condition;
    std::optional<Grid> pending_grid;
    std::jthread output_thread;
};

Terminal::Terminal() : impl_(std::make_unique<Impl>()) {
    if (isatty(STDOUT_FILENO) == 0 || isatty(STDIN_FILENO) == 0) {
        throw std::runtime_error("the input or the output is not a terminal; run it in one, or use 'ssh -t'");
    }
    select_utf8_locale();
    tcgetattr(STDIN_FILENO, &original_modes);
    install_signal_handlers();
    impl_->screen = newterm(nullptr, stdout, stdin);
    if (impl_->screen == nullptr || get_capability("cup").empty()) {
        if (impl_->screen != nullptr) endwin();
        throw std::runtime_error(
            "this kind of terminal is unknown or cannot move its cursor; try TERM=xterm-256color");
    }
    restore_sequence = std::string(KeyDecoder::disable_sequence) + get_capability("sgr0") +
                       get_capability("cnorm") + get_capability("rmcup");
    cbreak();
    noecho();
    curs_set(0);
    leaveok(stdscr, true);
    typeahead(-1);
    if (has_colors()) define_colours();

    // Disable flow control, or Ctrl-S would block the output during a race.
    termios modes{};
    tcgetattr(STDIN_FILENO, &modes);
    modes.c_iflag &= ~static_cast<tcflag_t>(IXON);
    tcsetattr(STDIN_FILENO, TCSANOW, &modes);
    def_prog_mode();
    impl_->enter_game_mode();
}

Terminal::~Terminal() {
    impl_->leave_game_mode();
    delscreen(impl_->screen);
}

Terminal::Size Terminal::get_size() {
    winsize window{};
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) != 0 || window.ws_col == 0 || window.ws_row == 0)
        return {80, 24};
    return {std::min<int>(window.ws_col, max_columns), std::min<int>(window.ws_row, max_rows)};
}

std::string Terminal::read_input(Time timeout) {
    pollfd input{STDIN_FILENO, POLLIN, 0};
    const auto timeout_ms = std::chrono::ceil<std::chrono::milliseconds>(std::max(timeout, 0us));
    if (poll(&input, 1, static_cast<int>(timeout_ms.count())) <= 0) return "";
    std::array<char, 1024> bytes{};
    const ssize_t count = ::read(STDIN_FILENO, bytes.data(), bytes.size());
    if (count <= 0) exit_requested = true;
    return {bytes.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0))};
}

void Terminal::present_frame(Grid grid) {
    const std::scoped_lock lock(impl_->mutex);
    impl_->pending_grid = std::move(grid);
    impl_->condition.notify_one();
}

bool Terminal::is_interrupted() {
    return exit_requested;
}

bool Terminal::take_suspend_request() {
    return suspend_requested.exchange(false);
}

void Terminal::suspend() {
    impl_->leave_game_mode();
    std::signal(SIGTSTP, SIG_DFL);
    std::raise(SIGTSTP);
    install_suspend_handler();
    impl_->enter_game_mode();
}

}  // namespace stampede::terminal
