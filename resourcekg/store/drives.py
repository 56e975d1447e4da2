"""Whether a folder lies on another computer."""

import sys
from pathlib import Path

_DRIVE_REMOTE = 4
_NETWORK_SYSTEMS = ("nfs", "nfs4", "cifs", "smb3", "smbfs", "afpfs", "webdav", "fuse.sshfs", "fuse.rclone")


def is_on_network(folder: Path) -> bool:
    """Return whether the folder is on a network drive, or would be once made."""
    place = folder.resolve()
    if sys.platform == "win32":
        import ctypes

        return ctypes.windll.kernel32.GetDriveTypeW(place.anchor) == _DRIVE_REMOTE
    else:
        import psutil

        try:
            systems = {Path(each.mountpoint): each.fstype for each in psutil.disk_partitions(all=True)}
        except OSError:
            return False
        nearest = next((systems[each] for each in (place, *place.parents) if each in systems), "")
        return nearest in _NETWORK_SYSTEMS
