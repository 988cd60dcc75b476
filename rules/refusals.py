"""The one error that is raised on purpose, and the way out that it offers."""


class Advice:
    """A way out: an action or a report, with those of its arguments that are known.

    Without one, it speaks of a command's options, and is for the terminal alone.
    """

    def __init__(self, template: str, action: str | None = None, /, **arguments: object) -> None:
        self.template = template
        self.action = action
        self.arguments = arguments


def see(report: str, **arguments: object) -> Advice:
    return Advice("See:", report, **arguments)


class Refusal(Exception):
    """Something could not be done, and nothing was recorded.

    The English template is also its key for translation. A value may be another refusal.
    """

    def __init__(self, template: str, /, *advice: Advice, **values: object) -> None:
        ways = (f"{a.template} {a.action}" if a.action else a.template for a in advice)
        super().__init__(" ".join([template, *ways]).format(**values))
        self.template = template
        self.advice = advice
        self.values = values
