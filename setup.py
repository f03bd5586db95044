"""Compiles the core with mypyc. Set TACTICS_INTERPRETED=1 to install without compiling."""

import gc
import os
import re
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from setuptools import Distribution, Extension, find_packages, setup
from setuptools.command.build import build
from setuptools.errors import BaseError, CCompilerError

CORE = ("world", "engine", "rules", "ai")
# Layouts are sent to worker processes, and compiled classes do not pickle. Events and
# copies of users' objects are built on libraries, and batches make next to none.
LEFT_INTERPRETED = ("__init__.py", "layout.py", "copying.py", "events/*")
# mypyc's checks make small functions look too large for gcc to inline. clang ignores the --params.
# mypyc asks for -Werror, but a newer compiler's warning must not stop an installation.
UNIX_FLAGS = [
    "--param=max-inline-insns-auto=130",
    "--param=inline-unit-growth=150",
    "-w",
    "-Wno-misleading-indentation",  # in so long a file, looking for it takes gcc minutes
    "-fno-plt",  # saves a jump in each call to Python
]
# The core is one C file, so that calls between modules are inlined. This shares it among the cores.
IN_PARALLEL = ["-flto=auto"]
# These are a fifth of gcc's time, and make mypyc's C no faster.
LESS_WORK = [
    "-fno-gcse",
    "-fno-rerun-cse-after-loop",
    "-fno-schedule-insns2",
    "-fno-tree-pta",
    "-fno-tree-vectorize",
    "-ftrack-macro-expansion=0",
]
# Half of the core runs once on import, or only when interpreted code calls in.
RUN_ONCE = r"\w[\w ]*[ *](CPyDef_\w+_top_level__|CPyExec_\w+|CPyInit\w+|CPyGlobalsInit)\(.*[^;]$"
CALLED_IN = r"PyObject \*CPyPy_.*\{$|\w+_[gs]et_\w+\(.*\)$"


class CompiledDistribution(Distribution):
    def has_ext_modules(self) -> bool:
        return True


class Build(build):
    """Runs mypyc here, so that metadata queries, sdists and editable installs do not."""

    def run(self) -> None:
        if os.environ.get("TACTICS_INTERPRETED") == "1":
            print("TACTICS_INTERPRETED is set: tactics will run interpreted.", file=sys.stderr)
        elif self.compiler_works([]):
            self.build_extensions_next(self.core_extensions())
        else:
            print("No working C compiler: tactics will run interpreted.", file=sys.stderr)
            self.build_extensions_next([])
        super().run()

    def compiler_works(self, flags: list[str]) -> bool:
        """Try an empty extension, so that an error in the real ones still fails the build."""
        source = Path(self.build_base, "probe.c")
        source.write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return 0; }\n")
        probe = Extension("probe", [str(source)], extra_compile_args=flags, extra_link_args=flags)
        self.build_extensions_next([probe])
        command = self.distribution.get_command_obj("build_ext")
        command.build_lib, command.force = self.build_temp, True
        try:
            self.run_command("build_ext")
        except (BaseError, CCompilerError):
            return False
        return True

    def core_extensions(self) -> list[Extension]:
        from mypyc.build import mypycify

        sources = [
            str(path)
            for package in CORE
            for path in sorted(Path("tactics", package).rglob("*.py"))
            if not any(map(path.match, LEFT_INTERPRETED))
        ]
        # The run-time dependencies are absent while building; strict checking is CI's job.
        flags = ["--config-file=", "--ignore-missing-imports", "--follow-imports=silent"]
        gc.disable()  # mypyc's trees are all in use, so collecting them only takes time
        extensions = mypycify(
            [*flags, f"--cache-dir={self.build_base}/mypy", *sources],
            target_dir=f"{self.build_base}/c",
            group_name="tactics._core",
            opt_level="2",  # 3 is no faster, and takes longer to compile
            debug_level="0",
        )
        gc.freeze()  # or they would still be collected as this process ends
        if sys.platform != "win32":
            self.tune(extensions)
        return extensions

    def tune(self, extensions: list[Extension]) -> None:
        for extension in extensions:
            extension.extra_compile_args = [*extension.extra_compile_args, *UNIX_FLAGS]
        core = extensions[0]
        if self.compiler_works(LESS_WORK):
            core.extra_compile_args += LESS_WORK
        if self.compiler_works(IN_PARALLEL):
            core.extra_compile_args += IN_PARALLEL
            core.extra_link_args = [*core.extra_compile_args]
        source = Path(core.sources[0])
        code = source.read_text(encoding="utf-8")
        for functions, level in ((RUN_ONCE, "O0"), (CALLED_IN, "O1")):
            mark = f'__attribute__((cold, optimize("{level}"))) '
            code = re.sub(f"^(?={functions})", mark, code, flags=re.MULTILINE)
        source.write_text(code, encoding="utf-8")

    def build_extensions_next(self, extensions: list[Extension]) -> None:
        self.distribution.ext_modules = extensions
        self.reinitialize_command("build_ext")


# Building outside the checkout keeps stale modules out of later wheels. Windows cannot delete
# a file that is still open, as mypy's cache may be.
with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
    setup(
        distclass=CompiledDistribution,
        cmdclass={"build": Build},
        options={"build": {"build_base": scratch, "parallel": os.cpu_count()}},
        packages=[*find_packages(include=["tactics*"]), "tactics.maps", "tactics.agents"],
        package_dir={"tactics.maps": "maps", "tactics.agents": "agents"},
        package_data={"": ["**/*.toml", "py.typed", "page/**/*"]},
        include_package_data=False,
    )
