"""`give worker`, which also appends each batch that it sends or receives to the file FAULTS_RECORD."""

import os

from give import NlgSystem
from give._worker import worker
from give._worker.session import Session
from give_cli.main import main


class Witness(NlgSystem):
    """Answers the nth action with a text that begins with n, so that no two texts of a game are alike."""

    def __init__(self):
        self.actions = 0

    async def connection_established(self):
        await self.send("0. Welcome!")

    async def handle_move_turn_action(self, direction):
        self.actions += 1
        await self.send(f"{self.actions}. You went {direction}.")


class RecordingSession(Session):
    """Its writes are not buffered, so they outlast SIGKILL."""

    def __init__(self, hello):
        super().__init__(hello)
        self._file = os.open(os.environ["FAULTS_RECORD"], os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o644)

    def take(self, now):
        if batch := super().take(now):
            os.write(self._file, batch.data + b"\n")
        return batch

    def receive(self, data, now):
        os.write(self._file, data + b"\n")
        return super().receive(data, now)


if __name__ == "__main__":
    worker.Session = RecordingSession
    main()
