#!/bin/sh
# weft record, and the commands that read a recording. tests/recording/samples/version-1.rec is from
#     weft record -o version-1.rec --skip 9 --frames 4 game 13
# and must never be recorded again.
. tests/support/checks.sh
build=$(cd "$1" && pwd)
weft=$build/weft
game=$build/tests/recording/game
sample=$PWD/tests/recording/samples/version-1.rec
unset DISPLAY WAYLAND_DISPLAY WEFT_BLITTER
export SDL_VIDEODRIVER=dummy
cd "$work" || exit

# ends STATUS ARGUMENT...: runs weft, with its output in the files out and err.
ends() {
    wanted=$1
    shift
    status=0
    "$weft" "$@" >out 2>err || status=$?
    cat out err
    [ "$status" -eq "$wanted" ]
}

# shows RECORDING FRAME BMP
shows() {
    "$weft" render "$1" --frame "$2" -o replayed.png
    "$weft" render "$3" -o live.png
    cmp replayed.png live.png
}

has_frames() {
    "$weft" info "$1" | grep -E "^recording, [0-9x]+, $2 frames?$"
}

eventually() {
    for _ in $(seq 400); do
        if "$@"; then return; fi
        sleep 0.05
    done
    return 1
}

replay_equals_live() {
    ends 0 record -o a.rec "$game" 70 save 1 save 60
    grep 'saved 60 frames' err
    shows a.rec 1 1.bmp
    shows a.rec 60 60.bmp
    fails shows a.rec 59 60.bmp
    "$weft" render a.rec -o last.png
    cmp last.png live.png
}

skipped_frames_leave_their_pixels() {
    ends 0 record -o a.rec --skip 20 --frames 3 "$game" 30 save 21 save 23
    shows a.rec 1 21.bmp
    shows a.rec 3 23.bmp
}

# The game makes the same ball anew in each frame, and a row of stripes that differs.
only_needed_pixels_are_kept() {
    ends 0 record -o a.rec --frames 20 "$game" 20
    [ "$(wc -c <a.rec)" -lt 20000 ]
    ends 0 info a.rec
    grep 'different images: 22,' out
}

the_sample_opens() {
    "$weft" run "$game" 13 save 13
    shows "$sample" 4 13.bmp
    ends 0 info - <"$sample"
    for line in 'copies +6 +6' 'scaled +2 +2' 'bilinearly +1 +1' 'tinted +1 +1' 'cropped +1 +1' \
        'flipped +1 +1' 'turned +1 +1' 'fills +2 +2' 'triangles +2 +2' 'special blends +1 +1' \
        'new textures +1 +1' 'uploads +2 +2' 'their pixels +1056 +1056' 'reads +1 +1'; do
        grep -E "^ +$line$" out
    done
}

a_crash_keeps_finished_frames() {
    ends 137 record -o a.rec "$game" 30 save 7 crash 7
    grep 'saved 7 of 60 frames' err
    has_frames a.rec 7
    shows a.rec 7 7.bmp
}

killing_both_keeps_finished_frames() {
    "$weft" record -o both.rec "$game" 30 hang 5 >pid &
    command=$!
    saved=0
    eventually has_frames both.rec 5 || saved=1
    kill -KILL "$command" "$(cat pid)"
    [ "$saved" -eq 0 ]
    has_frames both.rec 5
}

an_early_end_is_explained() {
    ends 0 record -o a.rec "$game" 4
    has_frames a.rec 4
    ends 0 record -o a.rec "$game" 9 resize 5
    grep 'saved 5 of 60 .*changed its size' err
    ends 0 record -o a.rec "$game" 9 restart 3
    grep 'saved 3 of 60 .*destroyed its renderer' err
}

changes_before_the_first_frame_end_nothing() {
    ends 0 record -o a.rec --frames 5 "$game" 5 restart 0 resize 0 save 5
    shows a.rec 5 5.bmp
    ends 0 record -o a.rec --skip 4 --frames 2 "$game" 9 restart 2 resize 4 save 6
    shows a.rec 2 6.bmp
}

a_key_starts_it() {
    ends 0 record -o a.rec --key F5 --frames 2 "$game" 20 press 10 save 12
    shows a.rec 1 12.bmp
    ends 1 record -o a.rec --wait "$game" 20 press 10
    grep 'before the key or the signal' err
}

a_signal_starts_it_through_a_script() {
    "$weft" record -o signal.rec --wait --frames 3 --quit sh -c 'exec "$0" 0' "$game" 2>waiting &
    command=$!
    eventually grep "kill -USR1 $command" waiting
    [ ! -e signal.rec ]
    kill -USR1 "$command"
    wait "$command"
    has_frames signal.rec 3
}

a_termination_reaches_the_program() {
    "$weft" record -o term.rec --frames 100000 "$game" 0 &
    command=$!
    eventually test -e term.rec
    kill "$command"
    wait "$command"
    has_frames term.rec '[0-9]+'
}

only_the_first_program_is_recorded() {
    ends 3 record -o a.rec sh -c '"$0" 2; "$0" 5; exit 3' "$game"
    has_frames a.rec 2
}

no_frames_leave_the_old_file() {
    echo old >old.rec
    ends 1 record -o old.rec true
    grep 'made no SDL2 renderer' err
    ends 1 record -o old.rec --skip 9 "$game" 3
    grep 'frames to skip' err
    ends 127 record -o old.rec ./missing
    [ "$(cat old.rec)" = old ]
}

mistakes_are_refused_before_the_start() {
    echo level >level
    ends 2 record touch started
    ends 2 record -o a.rec
    ends 2 record -o a.rec --frames 0 touch started
    ends 2 record -o a.rec --key Nothing touch started
    ends 2 record -o - touch started
    ends 2 record -o . touch started
    ends 2 record -o ./level touch started level
    ends 1 record -o missing/a.rec touch started
    [ ! -e started ]
    ends 1 record -o a.rec sh -c 'echo "$0"' --help
    [ "$(cat out)" = --help ]
    ends 1 render "$sample" --frame 5 -o a.png
    grep 'the last is 4' err
}

a_broken_file_is_refused_by_every_command() {
    head -c 500 "$sample" >cut.rec
    for command in info 'render -o a.png' 'bench --scene'; do
        # shellcheck disable=SC2086 # several words
        ends 1 $command cut.rec
        grep 'cut.rec: the recording is cut short' err
    done
}

bench_needs_no_display() {
    ends 0 bench --scene "$sample" --rounds 3 --threads 1,2 --save pictures
    grep -E '^version-1 +optimized +2 .* sdl2 .*x .* worst [0-9.]+$' out
    grep -E '^version-1 +sdl2 software .* worst [0-9.]+$' out
    grep -E '^version-1 +sdl2 opengl .* not measured' out
    [ -s pictures/version-1.png ]
    ends 0 bench --scene "$sample" --rounds 2 --blitter simple --peer sdl2 --json
    [ "$(grep -cE '"(worst_ms|cold_ms)":' out)" -eq 4 ]
    [ "$(grep -cE '"samples":\s+2,' out)" -eq 2 ]
}

bench_names_the_opengl_driver() {
    export SDL_VIDEODRIVER=offscreen LIBGL_ALWAYS_SOFTWARE=1 MESA_SHADER_CACHE_DISABLE=true
    ends 0 bench --scene "$sample" --rounds 1 --blitter optimized --peer opengl
    if grep 'not measured: not installed' out; then skip "Mesa is not installed"; fi
    grep -E '^version-1 +llvmpipe opengl .* worst' out
}

bench_checks_plug_ins() {
    ends 1 bench --scene "$sample" --rounds 1 --peer none --plugin "$build/tests/cli/plugins/wrong.so"
    grep 'WRONG PICTURE' out
    ends 0 bench --scene "$sample" --rounds 1 --peer none --plugin "$build/tests/cli/plugins/empty.so"
    grep 'drew 0%' out
    ends 0 bench --scene "$sample" --rounds 1 --peer none --plugin "$build/example-plugin.so"
    grep -E 'drew [1-9]' out
}

check "replayed frames equal the live ones" replay_equals_live
check "what skipped frames drew is in the file" skipped_frames_leave_their_pixels
check "equal pixels are stored once, and unused ones not at all" only_needed_pixels_are_kept
check "the sample of version 1 opens" the_sample_opens
check "a crash keeps the finished frames" a_crash_keeps_finished_frames
check "so does killing the command with the program" killing_both_keeps_finished_frames
check "an early end is explained" an_early_end_is_explained
check "a new size or renderer before the start ends nothing" changes_before_the_first_frame_end_nothing
check "a key starts it" a_key_starts_it
check "a signal starts it, also through a script" a_signal_starts_it_through_a_script
check "a termination reaches the program" a_termination_reaches_the_program
check "only the first of two programs is recorded" only_the_first_program_is_recorded
check "with no frames, an old file stays" no_frames_leave_the_old_file
check "mistakes are refused before the program starts" mistakes_are_refused_before_the_start
check "every command refuses a broken file" a_broken_file_is_refused_by_every_command
check "bench plays it on blitters and SDL with no display" bench_needs_no_display
check "bench names OpenGL by its driver" bench_names_the_opengl_driver
check "bench checks a plug-in's pictures, and finds its share" bench_checks_plug_ins
finish
