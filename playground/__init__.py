"""The page of `tilelogic play`. Only server.py and page.py import NiceGUI.

A Tab (tab.py) is all that one browser tab holds: its rules (editor.py), its game (player.py) and
its searches (comparison.py). Their slow jobs (jobs.py) run in worker processes (workers.py).
views.py and scene.py turn a Tab into JSON, which the Vue components in panels/ show.
"""
