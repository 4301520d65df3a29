"""The yardstick for `load`: the game's stack and settings, doing nothing but commit and echo."""

import asyncio
import sys
from concurrent.futures import ThreadPoolExecutor

import uvicorn
from fastapi import FastAPI, WebSocket
from sqlalchemy import Column, Integer, MetaData, Table, Text

from tilerummy.store.database import connect, writing
from tilerummy.web.host.addresses import http_url, listen
from tilerummy.web.host.collector import calm_collector
from tilerummy.web.host.listener import configure
from tilerummy.web.host.server import allow_open_files
from tilerummy.web.host.wire import accept

echoes = Table("echoes", MetaData(), Column("id", Integer, primary_key=True), Column("body", Text))


def main(address):
    allow_open_files()
    engine, writer, insert = connect(address), ThreadPoolExecutor(1), echoes.insert()
    echoes.create(engine)
    app = FastAPI()
    app.add_api_route("/healthz", lambda: "ready")

    def commit(text):
        with writing(engine) as connection:
            connection.execute(insert, {"body": text})

    class Echo:
        def __init__(self, wire):
            self.wire = wire

        async def receive(self, data):
            await asyncio.get_running_loop().run_in_executor(writer, commit, data.decode())
            self.wire.send(data)

        def close(self):
            pass

    @app.websocket("/api/tables/{table}/socket")
    async def echo(socket: WebSocket):
        wire = await accept(socket)
        wire.send(b"hello")
        wire.start(Echo(wire))

    listener = listen("127.0.0.1", 0)
    print(http_url(*listener.getsockname()), flush=True)
    calm_collector()
    uvicorn.Server(configure(app)).run([listener])


if __name__ == "__main__":
    main(sys.argv[-1])
