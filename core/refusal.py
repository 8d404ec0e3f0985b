"""The one way to say no."""


class Refusal(Exception):
    """Something that a user asked for cannot be done; the message says why and what to do.

    The template is ours and may hold formatting. Anything that a user typed goes in `values`,
    so that whoever shows the message can keep it as text.
    """

    def __init__(self, template: str, /, **values: object) -> None:
        super().__init__(template.format(**values))
        self.template = template
        self.values = values

    def followed_by(self, sentence: str, /, **values: object) -> "Refusal":
        return Refusal(f"{self.template} {sentence}", **self.values, **values)
