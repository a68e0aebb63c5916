; What an installed copy consists of, for the installer and the uninstaller.

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\HatMatrix"
!define EXTENSION_KEY "Software\Classes\.hatmatrix"
!define DOCUMENT_KEY "Software\Classes\HatMatrix.Document"
!define UNINSTALLER "Uninstall Hat Matrix.exe"
!define ADMINISTRATORS_ONLY "Only an administrator can do this for all users."
!define SHORTCUT "$SMPROGRAMS\Hat Matrix.lnk"
!define SHCNE_ASSOCCHANGED 0x08000000

!macro GiveUp reason status
  MessageBox MB_ICONSTOP "${reason}" /SD IDOK
  SetErrorLevel ${status}
  Quit
!macroend

; Only what was installed goes, so a course's examples and anything else in the folder stay.
!macro RemoveFrom folder
  ${If} ${FileExists} "${folder}\${RUNTIME}\python.exe"
    ; Windows refuses to open a running program for writing.
    ClearErrors
    FileOpen $1 "${folder}\${RUNTIME}\python.exe" a
    FileClose $1
    FileOpen $1 "${folder}\${RUNTIME}\pythonw.exe" a
    FileClose $1
    ${If} ${Errors}
      !insertmacro GiveUp "Hat Matrix is open, or you may not change its folder. \
        Close it, then try again." 3
    ${EndIf}
  ${EndIf}
  ${If} ${FileExists} "${folder}\${RUNTIME}\*.*"
    RMDir /r "${folder}\${RUNTIME}"
    ${If} ${FileExists} "${folder}\${RUNTIME}\*.*"
      !insertmacro GiveUp "Some files in ${folder}\${RUNTIME} could not be removed." 2
    ${EndIf}
    Delete "${folder}\Hat Matrix.exe"
    Delete "${folder}\hatmatrix.cmd"
    Delete "${folder}\NOTICES.txt"
    Delete "${folder}\${UNINSTALLER}"
    RMDir "${folder}\examples"
    RMDir "${folder}"
  ${EndIf}
!macroend

!macro AnnounceFileTypes
  System::Call "shell32::SHChangeNotify(i ${SHCNE_ASSOCCHANGED}, i 0, p 0, p 0)"
!macroend
