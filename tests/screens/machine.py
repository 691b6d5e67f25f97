"""A virtual machine with Debian's kernel, BusyBox and the programs under test, and no network."""
import json
import os
import re
import select
import shutil
import socket
import subprocess
import time
from pathlib import Path

PATIENCE = float(os.environ.get("WEFT_TEST_PATIENCE", 90))  # seconds
HARDWARE = """-accel tcg -cpu Nehalem -m 512 -machine vmport=off -no-reboot -nodefaults -nic none
    -display none -vga std -device virtio-gpu-pci,id=virtio,xres=1280,yres=800
    -device virtio-tablet-pci -serial stdio"""
KERNEL_OPTIONS = (
    "console=ttyS0 loglevel=0 panic=-1 mitigations=off cryptomgr.notests "
    "vt.global_cursor_default=0 vga=0x37a"  # VESA's 1280x800 in 32 bits
)


def output_of(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, **options).stdout


def eventually(condition):
    """Calls a function until its assertions hold, and returns its result."""
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            return condition()
        except AssertionError:
            if time.monotonic() > deadline:
                raise
            time.sleep(0.1)


class Picture:
    def __init__(self, ppm):
        header = re.match(rb"P6\s(\d+)\s(\d+)\s255\s", ppm)
        self.width, self.height = int(header[1]), int(header[2])
        self.data = ppm[header.end() :]

    def crop(self, x, y, width, height):
        starts = (3 * (row * self.width + x) for row in range(y, y + height))
        return b"".join(self.data[start : start + 3 * width] for start in starts)


def unpack_kernel(folder):
    """The package is not installed, which would change how this machine boots."""
    if folder.exists():
        return
    draft = folder.with_suffix(".new")
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(parents=True)
    if os.geteuid() == 0:
        output_of("apt-get", "update", "-qq")  # the archive keeps only recent kernels
    depends = output_of("apt-cache", "depends", "linux-image-amd64", text=True)
    output_of("apt-get", "download", "-qq", re.search(r"linux-image-\d\S*", depends)[0], cwd=draft)
    package = next(draft.glob("*.deb"))
    output_of("dpkg-deb", "-x", package, draft)
    package.unlink()
    draft.rename(folder)


class Machine:
    def __init__(self, kernel, work, programs, modules):
        """`programs` gives the files for each folder of the machine. Their libraries go in /lib."""
        self.work = work
        self.modules = {path.stem.replace("-", "_"): path for path in kernel.rglob("*.ko")}
        self.loaded = set()
        self.make_initramfs(programs, modules)
        files = "-initrd initramfs -qmp unix:monitor -trace virtio_gpu_cmd_res_flush -D flushes"
        with socket.socket(socket.AF_UNIX) as listener:
            listener.bind(str(work / "monitor"))
            listener.listen()
            listener.settimeout(PATIENCE)
            self.qemu = subprocess.Popen(
                ["qemu-system-x86_64", *HARDWARE.split(), *files.split(), "-append", KERNEL_OPTIONS]
                + ["-kernel", next(kernel.glob("boot/vmlinuz*"))],
                cwd=work,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                bufsize=0,
            )
            self.monitor = listener.accept()[0].makefile("rw")
        self.ask("qmp_capabilities")
        self.read_reply()

    def close(self):
        self.qemu.kill()
        self.qemu.wait()

    def needed_by(self, names):
        """The modules, each after those that it needs."""
        for name in names:
            depends = re.search(rb"\0depends=([^\0]*)", self.modules[name].read_bytes())[1].decode()
            yield from self.needed_by(filter(None, depends.replace("-", "_").split(",")))
            yield name

    def make_initramfs(self, programs, modules):
        root = self.work / "root"
        for name in "bin dev etc lib lib64 modules proc sys tmp".split():
            (root / name).mkdir(parents=True)
        shutil.copy(Path(__file__).with_name("init"), root)
        shutil.copy(shutil.which("busybox"), root / "bin")
        shutil.copy("/lib64/ld-linux-x86-64.so.2", root / "lib64")
        binaries = [file for files in programs.values() for file in files]
        for folder, files in programs.items():
            (root / folder).mkdir()
            for file in files:
                shutil.copy(file, root / folder)
        udev = re.search(
            r"libudev.so.1 .*x86-64.* => (\S+)", output_of("/sbin/ldconfig", "-p", text=True)
        )[1]
        for library in {
            udev,
            *re.findall(r"=> (/\S+)", output_of("ldd", udev, *binaries, text=True)),
        }:
            shutil.copy(library, root / "lib")
        for name in set(self.needed_by(modules)):
            shutil.copy(self.modules[name], root / "modules" / name)
        output_of("sh", "-c", "find . | busybox cpio -o -H newc -R 0:0 >../initramfs", cwd=root)

    def ask(self, command, **arguments):
        print(
            json.dumps({"execute": command, "arguments": arguments}), file=self.monitor, flush=True
        )
        while "return" not in (reply := json.loads(self.monitor.readline())):
            if "error" in reply:
                raise RuntimeError(reply)

    def read_reply(self):
        text = b""
        while not (end := re.search(rb"\nended (\d+)\n$", text)):
            ready = select.select([self.qemu.stdout], [], [], 300)[0]
            more = ready and self.qemu.stdout.read(65536)
            if not more:
                raise RuntimeError(f"the machine does not answer: {text!r}")
            text += more
        return int(end[1]), text[: end.start()].decode(errors="replace")

    def run(self, command):
        """Runs a command on the serial port. It must succeed."""
        self.qemu.stdin.write(command.encode() + b"\n")
        status, text = self.read_reply()
        assert status == 0, f"{command}: status {status}: {text}"
        return text

    def load(self, module, parameters=""):
        for name in self.needed_by([module]):
            if name not in self.loaded:
                self.run(f"insmod /modules/{name} {parameters if name == module else ''}")
                self.loaded.add(name)

    def screen(self, **which):
        self.ask("screendump", filename=str(self.work / "screen.ppm"), **which)
        return Picture((self.work / "screen.ppm").read_bytes())

    def send(self, kind, **data):
        self.ask("input-send-event", events=[{"type": kind, "data": data}])

    def press(self, *chords):
        for chord in chords:
            keys = chord.split("-")
            for key, down in [(key, True) for key in keys] + [
                (key, False) for key in reversed(keys)
            ]:
                self.send("key", down=down, key={"type": "qcode", "data": key})
                time.sleep(0.02)

    def click(self, button="left"):
        for down in True, False:
            self.send("btn", down=down, button=button)
