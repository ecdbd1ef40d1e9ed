"""Back up an installation to one archive, and restore it."""


class BackupError(Exception):
    """The message names the cause."""


class DamagedError(BackupError):
    def __init__(self, cause: object) -> None:
        super().__init__(f"The archive is damaged, or is not a PropPie backup: {cause}.")
