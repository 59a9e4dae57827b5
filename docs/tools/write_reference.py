"""Writes docs/reference.md from the help of the fleck program that is on the path.

That help is made from the settings table, so a setting is described in one place only.
"""

import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

PAGE = Path(__file__).parents[1] / "reference.md"

HEAD = """\
# Commands and settings

<!-- docs/tools/write_reference.py writes this page from the settings table. Do not edit it. -->

This page lists every command and every option. `fleck COMMAND --help` and `man fleck` give the
same text. [Running an analysis](commands.md) explains exit statuses, resuming and limits.

A setting has the same name everywhere. The option `--min-zncc 0.8` is `min-zncc = 0.8` in a
[project file](formats.md#projects), and `min_zncc=0.8` in [Python](python.md). A switch such as
`--sharpen` is turned off by `--no-sharpen`, and is `true` or `false` in a project file.
"""

# The groups of the help that belong to one command. Commands share all other groups.
OWN_GROUPS = ("Positionals", "Options")

# The column at which the help starts a description.
DESCRIPTION_COLUMN = 26


@dataclass(frozen=True)
class Option:
    name: str
    usage: str
    meaning: str
    default: str


@dataclass
class Command:
    name: str
    summary: str
    usage: str
    groups: dict[str, list[Option]]
    footer: str


def fleck(*arguments: str) -> str:
    return subprocess.check_output(["fleck", *arguments], encoding="utf-8")


def parse_option(entry: str) -> Option:
    head, *more = re.split(r" {2,}|\n +", entry.strip())
    meaning, _, default = " ".join(more).partition(" Default: ")
    meaning = meaning if meaning.endswith(".") else meaning + "."
    if " REQUIRED" in head:
        meaning += " Required."
    for relation, other in re.findall(r"(Needs|Excludes): (\S+)", head):
        meaning += f" {relation} {other}."
    usage = re.sub(r"\{\w+\}| REQUIRED| \.\.\.| (Needs|Excludes):.*", "", head)
    usage = re.sub(r"\w+(\|\w+)+", lambda words: words[0].replace("|", "/"), usage)
    name = (re.findall(r"--[\w-]+", usage) or usage.split())[0]
    return Option(name, usage.replace(",--", ", --"), meaning, default.removesuffix("."))


def parse_command(name: str) -> Command:
    summary, usage, rest = fleck(name, "--help").split("\n", 2)
    command = Command(name, summary, usage.removeprefix("Usage: "), {}, "")
    entry = rf"^  \S.*(?:\n {{{DESCRIPTION_COLUMN}}}.*)*"
    for paragraph in re.split(r"\n\n+", rest.strip()):
        title, _, body = paragraph.partition(":\n")
        if body.startswith("  ") and not title.startswith("Example"):
            options = map(parse_option, re.findall(entry, body, re.M))
            command.groups[title] = [option for option in options if option.name != "--help"]
        else:
            command.footer += paragraph + "\n\n"
    # A command with no notes of its own repeats those of the program.
    if fleck("--help").strip().endswith(command.footer.strip()):
        command.footer = ""
    return command


def markdown(text: str) -> str:
    """Sets options and quoted words as code, and escapes the rest."""
    pieces = re.split(r"((?<![\w-])--\w[\w-]*|(?<!\w)'[^']*'(?!\w))", text)
    pieces[::2] = [re.sub(r"([*_\[|])", r"\\\1", piece) for piece in pieces[::2]]
    pieces[1::2] = ["`" + (piece.strip("'") or piece) + "`" for piece in pieces[1::2]]
    return "".join(pieces)


def link(title: str) -> str:
    return f"[{title}](#{title.lower().replace(' ', '-')})"


def table(options: list[Option]) -> str:
    rows = [f"| `{o.usage}` | {markdown(o.meaning)} | {markdown(o.default)} |" for o in options]
    return "\n".join(["| Option | Meaning | Default |", "|---|---|---|", *rows])


def describe(command: Command, shared: dict[str, list[Option]]) -> list[str]:
    blocks = [f"### fleck {command.name}", f"{command.summary}.", f"Usage: `{command.usage}`"]
    own = [option for group in OWN_GROUPS for option in command.groups.get(group, [])]
    if own:
        blocks.append(table(own))
    whole, parts = [], []
    for group, options in command.groups.items():
        if group in shared and len(options) == len(shared[group]):
            whole.append(link(group))
        elif group in shared:
            parts.append(f"- From {link(group)}: " + ", ".join(f"`{o.name}`" for o in options))
    if whole or parts:
        every = ["- All of " + ", ".join(whole)] if whole else []
        blocks += ["It takes these shared options:", "\n".join(every + parts)]
    for paragraph in filter(None, command.footer.split("\n\n")):
        if paragraph.startswith("Example"):
            examples = re.sub(r"^  ", "", paragraph.partition("\n")[2], flags=re.M)
            blocks.append(f"```text\n{examples}\n```")
        else:
            blocks.append(markdown(paragraph))
    return blocks


def reference() -> str:
    names = re.findall(r"^  (\w+) {2,}", fleck("--help").partition("Subcommands:")[2], re.M)
    commands = [parse_command(name) for name in names]
    shared: dict[str, list[Option]] = {}
    for command in commands:
        for group, options in command.groups.items():
            if group not in OWN_GROUPS:
                known = shared.setdefault(group, [])
                known += [option for option in options if option not in known]

    rows = [f"| {link('fleck ' + each.name)} | {each.summary} |" for each in commands]
    blocks = [
        HEAD.strip(),
        "## Commands",
        "\n".join(["| Command | Purpose |", "|---|---|", *rows]),
    ]
    for command in commands:
        blocks += describe(command, shared)
    blocks.append("## Shared options")
    for group, options in shared.items():
        blocks += [f"### {group}", table(options)]
    return "\n\n".join(blocks) + "\n"


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
