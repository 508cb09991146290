"""DialPort, as the protocol of the dialog task's servers."""

from httpx import URL

from give import System
from give.http import AddressPolicy, Check, Health, ServerProtocol
from give_tasks.dialog.dialport.check import check
from give_tasks.dialog.dialport.client import base_url
from give_tasks.dialog.dialport.server import DialPortApp
from give_tasks.dialog.dialport.system import dialport_system


class DialPort(ServerProtocol):
    def address(self, text: str) -> URL:
        return base_url(text)

    def system(self, address: str, policy: AddressPolicy, task: str) -> tuple[type[System], Health]:
        return dialport_system(address, policy)

    async def check(self, address: str, policy: AddressPolicy, task: str, seconds: float) -> Check:
        return await check(address, policy, seconds=seconds)

    def app(self, system: type[System], capacity: int) -> DialPortApp:
        return DialPortApp(system, capacity)
