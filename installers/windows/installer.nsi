; Installs FOLDER for all users or for one. SHCTX and $SMPROGRAMS follow that choice.

!include common.nsh

SetCompressor /SOLID lzma
SetCompressorDictSize 32
BrandingText "Hat Matrix ${VERSION}"

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\HatMatrix"
!define EXTENSION_KEY "Software\Classes\.hatmatrix"
!define DOCUMENT_KEY "Software\Classes\HatMatrix.Document"
!define LAUNCHER "$INSTDIR\Hat Matrix.exe"
!define SHORTCUT "$SMPROGRAMS\Hat Matrix.lnk"
!define SHCNE_ASSOCCHANGED 0x08000000

!define MULTIUSER_EXECUTIONLEVEL Highest
!define MULTIUSER_MUI
!define MULTIUSER_USE_PROGRAMFILES64
!define MULTIUSER_INSTALLMODE_COMMANDLINE
!define MULTIUSER_INSTALLMODE_FUNCTION KeepChosenFolder
!define MULTIUSER_INSTALLMODE_INSTDIR "Hat Matrix"
!define MULTIUSER_INSTALLMODE_INSTDIR_REGISTRY_KEY "${UNINSTALL_KEY}"
!define MULTIUSER_INSTALLMODE_INSTDIR_REGISTRY_VALUENAME InstallLocation
!define MULTIUSER_INSTALLMODE_DEFAULT_REGISTRY_KEY "${UNINSTALL_KEY}"
!define MULTIUSER_INSTALLMODE_DEFAULT_REGISTRY_VALUENAME InstallLocation
!define MULTIUSER_INIT_TEXT_ALLUSERSNOTPOSSIBLE "Only an administrator can do this for all users."
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!include MultiUser.nsh
!include MUI2.nsh

!insertmacro MULTIUSER_PAGE_INSTALLMODE
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

Var ChosenFolder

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
    Delete "${folder}\Hat Matrix.exe"
    Delete "${folder}\hatmatrix.cmd"
    Delete "${folder}\NOTICES.txt"
    Delete "${folder}\Uninstall Hat Matrix.exe"
    RMDir "${folder}\examples"
    RMDir "${folder}"
  ${EndIf}
!macroend

Function .onInit
  ; Empty unless /D= was given, which MultiUser would overwrite.
  StrCpy $ChosenFolder $INSTDIR
  !insertmacro MULTIUSER_INIT
FunctionEnd

Function KeepChosenFolder
  ${If} $ChosenFolder != ""
    StrCpy $INSTDIR $ChosenFolder
  ${EndIf}
FunctionEnd

Section
  ReadRegStr $0 SHCTX "${UNINSTALL_KEY}" InstallLocation
  ${If} $0 != ""
    !insertmacro RemoveFrom $0
  ${EndIf}
  !insertmacro RemoveFrom $INSTDIR

  ClearErrors
  SetOutPath $INSTDIR
  File /r "${FOLDER}/*"
  WriteUninstaller "$INSTDIR\Uninstall Hat Matrix.exe"
  ${If} ${Errors}
    !insertmacro GiveUp "Hat Matrix could not be written to $INSTDIR." 2
  ${EndIf}

  ; Straight to Python, so that the taskbar matches the window with this shortcut and its icon.
  CreateShortcut /NoWorkingDir "${SHORTCUT}" "$INSTDIR\${RUNTIME}\pythonw.exe" \
    '-I -B "$INSTDIR\${RUNTIME}\start.py"' "${LAUNCHER}" 0 SW_SHOWNORMAL "" \
    "A tutor for least squares in matrix form"

  WriteRegStr SHCTX "${EXTENSION_KEY}" "" HatMatrix.Document
  WriteRegStr SHCTX "${DOCUMENT_KEY}" "" "Hat Matrix document"
  WriteRegStr SHCTX "${DOCUMENT_KEY}\DefaultIcon" "" "${LAUNCHER},0"
  WriteRegStr SHCTX "${DOCUMENT_KEY}\shell\open\command" "" '"${LAUNCHER}" "%1"'
  System::Call "shell32::SHChangeNotify(i ${SHCNE_ASSOCCHANGED}, i 0, p 0, p 0)"

  StrCpy $0 '"$INSTDIR\Uninstall Hat Matrix.exe"'
  WriteRegStr SHCTX "${UNINSTALL_KEY}" DisplayName "Hat Matrix"
  WriteRegStr SHCTX "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr SHCTX "${UNINSTALL_KEY}" DisplayIcon "${LAUNCHER}"
  WriteRegStr SHCTX "${UNINSTALL_KEY}" InstallLocation $INSTDIR
  WriteRegStr SHCTX "${UNINSTALL_KEY}" UninstallString $0
  WriteRegStr SHCTX "${UNINSTALL_KEY}" QuietUninstallString "$0 /S"
  WriteRegDWORD SHCTX "${UNINSTALL_KEY}" NoModify 1
  WriteRegDWORD SHCTX "${UNINSTALL_KEY}" NoRepair 1
  SectionGetSize 0 $0
  WriteRegDWORD SHCTX "${UNINSTALL_KEY}" EstimatedSize $0
SectionEnd

Function un.onInit
  !insertmacro MULTIUSER_UNINIT
  ; Both kinds of install may be present. This one is whichever has our folder.
  ReadRegStr $0 HKLM "${UNINSTALL_KEY}" InstallLocation
  ${If} $0 != $INSTDIR
    Call un.MultiUser.InstallMode.CurrentUser
  ${ElseIf} $MultiUser.Privileges == Admin
    Call un.MultiUser.InstallMode.AllUsers
  ${Else}
    !insertmacro GiveUp "${MULTIUSER_INIT_TEXT_ALLUSERSNOTPOSSIBLE}" 2
  ${EndIf}
FunctionEnd

Section Uninstall
  !insertmacro RemoveFrom $INSTDIR
  Delete "${SHORTCUT}"
  DeleteRegKey SHCTX "${EXTENSION_KEY}"
  DeleteRegKey SHCTX "${DOCUMENT_KEY}"
  DeleteRegKey SHCTX "${UNINSTALL_KEY}"
  System::Call "shell32::SHChangeNotify(i ${SHCNE_ASSOCCHANGED}, i 0, p 0, p 0)"
SectionEnd
