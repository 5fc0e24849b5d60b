"""Runs a module with discord.py pointed at the stand-in on loopback: launch.py PORT MODULE [ARGUMENT...]"""

import runpy
import sys

import discord
import yarl

port, module, *arguments = sys.argv[1:]
discord.http.Route.BASE = f"http://127.0.0.1:{port}/api/v10"
discord.Asset.BASE = f"http://127.0.0.1:{port}/cdn"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
sys.argv = [module, *arguments]
runpy.run_module(module, run_name="__main__", alter_sys=True)
