"""The phone edition: the app in the phone’s own browser, run by Pyodide. Its scripts are in static/phone/."""
