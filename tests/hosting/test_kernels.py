import asyncio
import os
from datetime import timedelta

from traitlets.config import Config

from blooms_learn.hosting.kernels import PageKernelManager


def test_only_a_page_that_has_long_been_gone_loses_its_kernel(tmp_path, monkeypatch):
    deep = tmp_path / ("too-long-for-a-socket" * 5)
    deep.mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(deep))
    page = os.environ | {"VOILA_REQUEST_URL": "http://127.0.0.1/voila/render/index.ipynb"}

    async def survivors():
        # As a host such as Binder may set it.
        kernels = PageKernelManager(config=Config({"MappingKernelManager": {"cull_connected": True}}))
        environments = {"open": page, "just dropped": page, "gone": page, "in JupyterLab": dict(os.environ)}
        ids = {name: await kernels.start_kernel(env=environment) for name, environment in environments.items()}
        try:
            kernels.notify_connect(ids["open"])
            kernels.notify_connect(ids["just dropped"])
            for kernel_id in ids.values():
                kernels.get_kernel(kernel_id).last_activity -= timedelta(hours=3)
            kernels.notify_disconnect(ids["just dropped"])
            await kernels.cull_kernels()
            return [name for name, kernel_id in ids.items() if kernel_id in kernels]
        finally:
            await kernels.shutdown_all(now=True)

    assert asyncio.run(asyncio.wait_for(survivors(), 120)) == ["open", "just dropped", "in JupyterLab"]
