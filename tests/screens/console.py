#!/usr/bin/env python3
"""Usage: console.py [WORD]...

The console screens on a real kernel, in a virtual machine. With words, it runs only the checks that
have one in their name. WEFT_BUILD is the build folder.
"""
import os
import re
import shutil
import sys
import tempfile
import time
import traceback
from pathlib import Path

sys.dont_write_bytecode = True
from machine import Machine, Picture, eventually, output_of, unpack_kernel  # noqa: E402

BUILD = Path(os.environ.get("WEFT_BUILD", "build")).resolve()
COMPAT = os.environ.get("WEFT_TEST_SDL2_COMPAT")
PROGRAMS = [
    "weft",
    "libweft-render.so.1",
    "tests/screens/guest",
    "tests/sdl/probe",
    "tests/dropin/game",
]
MODULES = ["evdev", "psmouse", "uinput", "vfb", "bochs", "virtio_pci", "virtio_gpu", "virtio_input"]
BLACK, WHITE, RED, GREEN, BLUE = map(
    bytes.fromhex, ["000000", "ffffff", "ff0000", "00ff00", "0000ff"]
)


class Console:
    """The machine's first virtual terminal, on one of its displays, which is 1280x800."""

    def __init__(self, machine):
        self.machine = machine
        self.run, self.press = machine.run, machine.press
        self.display = {}
        self.variables = ""
        self.first_text = None

    def screen(self):
        return self.machine.screen(**self.display)

    def start(self, command):
        self.run(
            ": >/tmp/output; : >/tmp/typed; rm -f /tmp/status /tmp/pid; "
            f"echo 'echo $$ >/tmp/pid; exec env {self.variables} {command}' >/tmp/jobs"
        )

    def start_events(self, variables=""):
        self.start(f"{variables} guest events")
        self.prints("ready")

    def output(self):
        return self.run("cat /tmp/output")

    def prints(self, line):
        def printed():
            output = self.output()
            assert line in output.splitlines(), f"no {line!r} in {output!r}"

        eventually(printed)

    def ends(self, status=0):
        found = eventually(lambda: self.run("grep . /tmp/status"))
        assert int(found) == status, f"status {found}{self.output()}"

    def stop(self, signal="TERM", status=0):
        self.run(f"kill -{signal} $(cat /tmp/pid)")
        self.ends(status)

    def refuses(self, command, message):
        self.start(command)
        self.ends(1)
        assert message in self.output(), self.output()

    def shows(self, *parts):
        """Each part is a box and its bytes, or its one colour."""

        def shown():
            screen = self.screen()
            for box, wanted in parts:
                seen = screen.crop(*box)
                assert seen and seen == wanted * (
                    len(seen) // len(wanted)
                ), f"other pixels at {box}"

        eventually(shown)

    def no_longer_shows(self, box, pixels):
        def changed():
            assert self.screen().crop(*box) != pixels, f"the same pixels at {box}"

        eventually(changed)

    def shows_events_picture(self, width=1280, height=800):
        self.shows(
            ((1, 2, 10, 4), WHITE),
            ((width - 10, height - 10, 10, 10), RED),
            ((11, 0, width - 21, height), BLACK),
        )

    def text(self):
        """The top of the screen, while it shows a terminal's line of text."""

        def written():
            pixels = self.screen().crop(0, 0, 400, 100)
            assert set(pixels) == {0, 0xAA}, "the screen shows no text"
            return pixels

        return (0, 0, 400, 100), eventually(written)

    def move_mouse(self, x, y):
        for axis, distance in ("x", x), ("y", y):
            self.machine.send("rel", axis=axis, value=distance)

    def make_device(self, kind):
        self.run(
            f"rm -f /tmp/device; mkfifo /tmp/device; guest {kind} <>/tmp/device >/tmp/{kind} & "
            "echo $! >/tmp/device-pid"
        )
        eventually(lambda: self.run(f"grep made /tmp/{kind}"))

    def send_from_device(self, *events):
        self.run(
            "printf '%s\\n' "
            + " ".join(f"'{event}'" for event in (*events, "0 0 0"))
            + " >/tmp/device"
        )

    def clean_up(self):
        self.run("[ -e /tmp/status ] || kill -KILL $(cat /tmp/pid) && sleep 1; true")
        self.run("kill $(cat /tmp/device-pid) && wait $!; rm -f /tmp/device-pid; chvt 1")


def headless(demo, *changes):
    png = output_of(BUILD / "weft", "demo", demo, "--frames", "1", "--out", "-")
    return Picture(
        output_of(
            "convert", "png:-", "-sample", "200%", *changes, "-depth", "8", "ppm:-", input=png
        )
    )


def parts_of(frame, boxes, right, down):
    return [((x + right, y + down, *size), frame.crop(x, y, *size)) for x, y, *size in boxes]


def the_demos_equal_their_headless_frames(console):
    # All but the statistics and the line of keys, which a headless frame does not have.
    boxes = [(0, 0, 1000, 694), (1000, 100, 280, 594)]
    for demo in "town", "panels":
        console.start(f"guest demo {demo}")
        console.shows(
            *parts_of(headless(demo), boxes, 0, 40),
            ((0, 0, 1280, 40), BLACK),
            ((0, 760, 1280, 40), BLACK),
        )
        console.stop()


def check_memory(console):
    peak = int(console.run("grep VmHWM /proc/$(cat /tmp/pid)/status").split()[1]) * 1024
    print(f"      the town peaked at {peak / 1e6:.1f} MB")
    assert peak < 40e6


def the_town_takes_under_40_mb_at_1080p(console):
    [town_map] = parts_of(headless("town", "-sample", "150%"), [(21, 21, 240, 150)], 0, 0)
    console.start("WEFT_SCREEN_MODE=1920x1080 weft demo town")
    console.shows(town_map)
    console.press("minus")
    console.no_longer_shows(*town_map)
    check_memory(console)
    console.stop()


def the_town_reacts_to_keys_in_under_40_mb_and_without_opengl(console):
    [town_map] = parts_of(headless("town"), [(14, 14, 160, 100)], 0, 40)
    console.start("LD_DEBUG=files weft demo town")
    console.shows(town_map)
    console.press("minus")
    console.no_longer_shows(*town_map)
    check_memory(console)
    # The machine has no OpenGL, but the loader would tell of an attempt.
    wanted = console.run("grep 'dynamically loaded by' /tmp/output")
    assert "libudev" in wanted and not re.search("libE?GL|libgbm", wanted), wanted
    console.press("esc")
    console.ends()


def the_console_is_restored_after_an_exit_or_a_signal(console):
    text = console.text()
    for signal, status in (None, 0), ("TERM", 0), ("SEGV", 139), ("HUP", 129):
        console.start_events()
        console.shows_events_picture()
        console.press("shift-a", "ret")
        console.prints("text A")
        console.prints("up Return")
        if signal:
            console.stop(signal, status)
        else:
            console.press("alt-f4")
            console.ends()
        console.shows(text)
        console.press("b", "ret")
        eventually(lambda: console.run('[ "$(cat /tmp/typed)" = b ]'))


def another_terminal_gets_the_display_and_the_keys(console):
    console.run("chvt 2")
    console.no_longer_shows(*console.first_text)
    second = console.text()
    console.run("chvt 1")
    console.start_events()
    for leave, come_back in [
        (lambda: console.press("ctrl-alt-f2"), lambda: console.press("alt-f1")),
        (lambda: console.run("chvt 2"), lambda: console.run("chvt 1")),
    ]:
        leave()
        console.shows(second)
        console.press("s", "backspace")
        time.sleep(0.5)
        come_back()
        console.shows_events_picture()
    console.press("z")
    console.prints("up Z")
    lines = [line for line in console.output().splitlines() if not re.search("Ctrl|Alt", line)]
    assert lines == ["ready", "down Z", "text z", "up Z"], lines
    console.run("chvt 2")
    console.stop()
    console.shows(second)


def a_busy_device_is_named(console):
    console.start_events()
    assert re.search(r"/dev/\S+ is busy", console.run(f"! {console.variables} weft demo town"))
    console.shows_events_picture()
    console.stop()


def a_still_picture_writes_nothing(console):
    console.start("probe")
    console.shows(((0, 40, 1200, 720), BLUE))
    console.run("dd if=/dev/zero of=/dev/fb0 bs=5120 count=100; sleep 1")
    console.shows(((0, 0, 1280, 100), BLACK))
    console.stop()


def a_still_picture_sends_nothing(console):
    def requests_during(action):
        console.run(
            "cd /sys/kernel/tracing; echo >trace; echo 1 >events/syscalls/sys_enter_ioctl/enable"
        )
        action()
        trace = console.run(
            "sleep 1; echo 0 >events/syscalls/sys_enter_ioctl/enable; cat trace; cd /"
        )
        return re.findall(r"cmd: \w*64(\w\w),", trace)  # DRM's numbers

    console.start("probe")
    console.shows(((0, 40, 1200, 720), BLUE))
    console.press("spc")
    console.prints("released")
    assert requests_during(lambda: None) == []
    requests = requests_during(
        lambda: (console.move_mouse(8, 0), console.shows(((648, 400, 32, 32), WHITE)))
    )
    page_flip, mark_dirty = "b0", "b1"
    assert set(requests) == {mark_dirty if console.display else page_flip}, requests
    console.stop()


def the_driver_is_told_what_changed(console):
    def last_update():
        log = (console.machine.work / "flushes").read_text()
        return tuple(map(int, re.findall(r"w (\d+), h (\d+), x (\d+), y (\d+)", log)[-1]))

    console.start_events()
    for x in 650, 660, 670:
        console.move_mouse(10, 0)
        console.shows(((x + 1, 402, 1, 10), WHITE))
    assert last_update() == (21, 15, 660, 400), last_update()
    console.stop()


def the_mouse_moves_a_cursor_that_stays_on_the_screen(console):
    console.start_events()
    console.shows_events_picture()
    for x, y in (700, 370), (760, 340), (820, 310):
        console.move_mouse(60, -30)
        console.shows(((x + 1, y + 2, 1, 10), WHITE), ((11, 0, x - 11, 800), BLACK))
    # QEMU adds up moves that the guest has not read yet, so each one is awaited.
    for y in 210, 110, 10, 0:
        console.move_mouse(0, -100)
        console.shows(((821, y + 2, 1, 10), WHITE))
    console.move_mouse(0, 20)
    console.shows(((821, 22, 1, 10), WHITE))
    console.machine.click()
    console.prints("click 820 20, state 820 20")
    console.machine.click("wheel-up")
    console.prints("wheel 1")
    console.stop()


def an_absolute_mouse_points_at_its_place(console):
    console.machine.load("virtio_input")
    console.start_events()
    for axis, value in ("x", 8192), ("y", 24576):
        console.machine.send("abs", axis=axis, value=value)
    console.shows(((321, 602, 1, 10), WHITE))
    console.machine.click()
    console.prints("click 320 600, state 320 600")
    console.stop()


def a_touch_follows_the_rotation_and_clicks(console):
    console.make_device("touch")
    console.start_events("WEFT_SCREEN_ROTATION=90")
    console.shows(((1274, 1, 4, 10), WHITE), ((0, 790, 10, 10), RED))
    console.send_from_device("3 0 256", "3 1 128", "1 330 1")
    console.prints("finger 0.12 0.75")
    console.prints("click 100 960, state 100 960")
    console.stop()


def a_controller_can_be_plugged_in(console):
    console.start_events()
    console.make_device("pad")
    console.prints("controller")
    console.send_from_device("1 305 1")
    console.prints("button b")
    console.stop()


def a_mode_can_be_chosen(console):
    console.start_events("WEFT_SCREEN_MODE=800x600@60")
    console.shows_events_picture(800, 600)
    assert (console.screen().width, console.screen().height) == (800, 600)
    console.stop()
    # The card's 16 MiB have no room for two such buffers.
    console.start_events("WEFT_SCREEN_MODE=1920x1080")
    console.shows_events_picture(1920, 1080)
    for x in 970, 980, 990:
        console.move_mouse(10, 0)
        console.shows(((x + 1, 542, 1, 10), WHITE), ((11, 0, x - 11, 1080), BLACK))
    console.stop()
    console.shows(console.first_text)
    console.refuses("WEFT_SCREEN_MODE=801x600 guest events", " 800x600@60")


def bad_settings_are_named(console):
    for setting, message in [
        ("=vga", "choose from drm, fbdev"),
        ("_MODE=800", "write it as 1280x720"),
        ("_MODE=99999999999x1", "write it as"),
        ("_ROTATION=45", "choose from 0, 90"),
        ("_FORMAT=grey", "choose from rgb565"),
        ("_FORMAT=grey8", "WEFT_SCREEN=fbdev"),
        ("_DEVICE=/dev/null", "/dev/null is not a framebuffer"),
        ("_DEVICE=/dev/dri/card7", "/dev/dri/card7: No such file"),
    ]:
        console.refuses(f"WEFT_SCREEN{setting} guest events", message)


def missing_permissions_are_named(console):
    command = 'su player -c "LD_LIBRARY_PATH=/lib exec /weft/guest events"'
    console.run(
        "chmod 660 /dev/dri/* /dev/input/*; chgrp video /dev/dri/*; chgrp input /dev/input/*"
    )
    console.refuses(command, 'no permission to open /dev/dri/card0: join the group "video"')
    console.run("sed -i 's/^video.*/&player/' /etc/group")
    console.refuses(command, 'no permission to open /dev/input/event0: join the group "input"')
    console.run("sed -i 's/^input.*/&player/' /etc/group")
    console.start(command)
    console.shows_events_picture()
    console.press("ctrl-alt-f2")
    console.text()
    console.press("alt-f1")
    console.shows_events_picture()
    console.stop()


def a_service_takes_the_terminal_that_is_shown(console):
    console.run(": >/tmp/typed; guest events >/tmp/output & echo $! >/tmp/pid")
    console.shows_events_picture()
    console.press("a", "ret")
    console.prints("up Return")
    console.run("kill -ABRT $!; ! wait $!")
    console.shows(console.first_text)
    console.press("b", "ret")
    eventually(lambda: console.run('[ "$(cat /tmp/typed)" = b ]'))


def the_kernel_keeps_the_keyboard_if_sdl_cannot_read_it(console):
    console.run("mv /lib/libudev.so.1 /tmp")
    console.start("guest demo town")
    console.shows(*parts_of(headless("town"), [(14, 14, 160, 100)], 0, 40))
    console.run("mv /tmp/libudev.so.1 /lib")
    console.press("b", "ret")
    eventually(lambda: console.run('[ "$(cat /tmp/typed)" = b ]'))
    console.stop()


def a_running_game_gets_no_key_from_another_terminal(console):
    console.start("probe")
    console.shows(((0, 40, 1200, 720), BLUE))
    console.press("ctrl-alt-f2")
    console.text()
    console.press("spc", "esc")
    time.sleep(0.5)
    console.press("alt-f1")
    console.shows(((0, 40, 1200, 720), BLUE))
    console.press("spc")
    console.prints("released")
    assert console.output() == "pressed\nreleased\n", console.output()
    console.press("ctrl-alt-f2")
    console.text()
    console.stop()


def weft_run_scales_a_game_to_the_display(console):
    # The window is 640x480, and so 1067x800 on the display.
    console.start("weft run game play")
    console.prints("weft ff0000")
    console.shows(((108, 0, 64, 65), RED), ((180, 0, 990, 800), BLUE), ((0, 0, 105, 800), BLACK))
    console.machine.click()
    console.shows(((642, 402, 62, 62), RED), ((108, 0, 64, 65), BLUE))
    console.press("q")
    console.ends()
    console.shows(console.first_text)


def weft_run_shows_a_window_surface(console):
    console.start("weft run guest surface")
    console.prints("1280x800, focus 1")
    console.shows(((0, 0, 1280, 800), GREEN))
    console.stop()
    console.shows(console.first_text)


def small_panels_get_their_formats(console):
    """The kernel's virtual framebuffer is 640x480. It has red in the low bits, and 1 for black."""
    console.machine.load("vfb", "vfb_enable=1")
    for bits, grey, name, third_row, red in [
        (16, 0, "", "0000" + "ffff" * 10 + "0000", "1f00"),
        (16, 0, "rgb565-swapped", "0000" + "ffff" * 10 + "0000", "f800"),
        (24, 0, "", "000000" + "ffffff" * 10 + "000000", "ff0000"),
        (8, 0, "", "00" + "ff" * 10 + "00", "e0"),
        (8, 1, "", "00" + "ff" * 10 + "00", "4d"),
        (1, 0, "", "01f8ff", ""),
        (1, 0, "mono1", "801fff", ""),
    ]:

        def bytes_at(offset, hexadecimal):
            return console.run(
                f"xxd -p -c 99 -s {offset} -l {len(hexadecimal) // 2} /dev/fb1"
            ).strip()

        console.run(f"guest depth /dev/fb1 {bits} {grey}")
        console.start_events(f"WEFT_SCREEN_DEVICE=/dev/fb1 WEFT_SCREEN_FORMAT={name}")
        assert (seen := bytes_at(2 * 80 * bits, third_row)) == third_row, (bits, name, seen)
        assert not red or (seen := bytes_at(480 * 80 * bits - bits // 8, red)) == red, (
            bits,
            name,
            seen,
        )
        console.stop()


ON_EVERY_SCREEN = [
    the_demos_equal_their_headless_frames,
    the_town_reacts_to_keys_in_under_40_mb_and_without_opengl,
    the_console_is_restored_after_an_exit_or_a_signal,
    another_terminal_gets_the_display_and_the_keys,
    a_busy_device_is_named,
    weft_run_scales_a_game_to_the_display,
]


def plan(console):
    """Yields each screen's name and checks. The machine starts with no DRM, and gains two cards."""
    machine = console.machine
    for module in "evdev", "psmouse", "uinput":
        machine.load(module)
    eventually(lambda: machine.run("grep Mouse /proc/bus/input/devices"))
    yield "fbdev", ON_EVERY_SCREEN + [
        a_still_picture_writes_nothing,
        small_panels_get_their_formats,
    ]
    machine.run("rmmod vfb; true")
    machine.load("bochs")
    yield "drm", ON_EVERY_SCREEN + [
        a_still_picture_sends_nothing,
        the_mouse_moves_a_cursor_that_stays_on_the_screen,
        a_touch_follows_the_rotation_and_clicks,
        a_controller_can_be_plugged_in,
        a_mode_can_be_chosen,
        the_town_takes_under_40_mb_at_1080p,
        bad_settings_are_named,
        missing_permissions_are_named,
        a_service_takes_the_terminal_that_is_shown,
        weft_run_shows_a_window_surface,
        a_running_game_gets_no_key_from_another_terminal,
        the_kernel_keeps_the_keyboard_if_sdl_cannot_read_it,
    ]
    if COMPAT:
        console.variables = "LD_LIBRARY_PATH=/compat:/lib"
        yield "drm on sdl2-compat", [
            the_demos_equal_their_headless_frames,
            a_running_game_gets_no_key_from_another_terminal,
            the_mouse_moves_a_cursor_that_stays_on_the_screen,
            weft_run_scales_a_game_to_the_display,
        ]
    else:
        print("skipped, since WEFT_TEST_SDL2_COMPAT is not set: the console on sdl2-compat")
    machine.load("virtio_pci")
    machine.load("virtio_gpu")
    console.display, console.variables = {"device": "virtio"}, "WEFT_SCREEN_DEVICE=/dev/dri/card1"
    yield "drm with damage", [
        the_demos_equal_their_headless_frames,
        a_still_picture_sends_nothing,
        the_town_reacts_to_keys_in_under_40_mb_and_without_opengl,
        the_driver_is_told_what_changed,
        an_absolute_mouse_points_at_its_place,
    ]


def run_checks(console, words):
    results = []
    for screen, checks in plan(console):
        if not console.display:
            console.first_text = console.text()
        for check in checks:
            name = f"{screen}: {check.__name__.replace('_', ' ')}"
            if words and not any(word in name for word in words):
                continue
            try:
                check(console)
                results.append(True)
            except AssertionError:
                results.append(False)
                traceback.print_exc()
                shutil.copy(console.machine.work / "screen.ppm", BUILD / f"{check.__name__}.ppm")
            print("ok   " if results[-1] else "FAIL ", name, flush=True)
            console.clean_up()
    return results


def main():
    kernel = BUILD / "ci" / "kernel"
    unpack_kernel(kernel)
    programs = {"weft": [BUILD / name for name in PROGRAMS]}
    if COMPAT:
        programs["compat"] = [Path(COMPAT, name) for name in ("libSDL2-2.0.so.0", "libSDL3.so.0")]
    with tempfile.TemporaryDirectory() as work:
        machine = Machine(kernel, Path(work), programs, MODULES)
        try:
            results = run_checks(Console(machine), sys.argv[1:])
        finally:
            machine.close()
    print(f"{results.count(True)} passed, {results.count(False)} failed, {int(not COMPAT)} skipped")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
