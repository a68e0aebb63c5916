; build_windows.py defines VERSION, RUNTIME, ICON and OUTPUT.

Target amd64-unicode
ManifestDPIAware true
Name "Hat Matrix"
OutFile "${OUTPUT}"

VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "Hat Matrix"
VIAddVersionKey FileDescription "Hat Matrix"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey ProductVersion "${VERSION}"
VIAddVersionKey LegalCopyright "See NOTICES.txt"

!include FileFunc.nsh
!include LogicLib.nsh
