; Installs FOLDER for all users or for one. SHCTX and $SMPROGRAMS follow that choice.

!include common.nsh
!include installed.nsh

SetCompressor /SOLID lzma
SetCompressorDictSize 32
BrandingText "Hat Matrix ${VERSION}"

!define LAUNCHER "$INSTDIR\Hat Matrix.exe"

!define MULTIUSER_EXECUTIONLEVEL Highest
!define MULTIUSER_MUI
!define MULTIUSER_NOUNINSTALL
!define MULTIUSER_USE_PROGRAMFILES64
!define MULTIUSER_INSTALLMODE_COMMANDLINE
!define MULTIUSER_INSTALLMODE_FUNCTION KeepChosenFolder
!define MULTIUSER_INSTALLMODE_INSTDIR "Hat Matrix"
!define MULTIUSER_INSTALLMODE_INSTDIR_REGISTRY_KEY "${UNINSTALL_KEY}"
!define MULTIUSER_INSTALLMODE_INSTDIR_REGISTRY_VALUENAME InstallLocation
!define MULTIUSER_INSTALLMODE_DEFAULT_REGISTRY_KEY "${UNINSTALL_KEY}"
!define MULTIUSER_INSTALLMODE_DEFAULT_REGISTRY_VALUENAME InstallLocation
!define MULTIUSER_INIT_TEXT_ALLUSERSNOTPOSSIBLE "${ADMINISTRATORS_ONLY}"
!define MUI_ICON "${ICON}"
!include MultiUser.nsh
!include MUI2.nsh

!insertmacro MULTIUSER_PAGE_INSTALLMODE
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

Var ChosenFolder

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
  File "/oname=${UNINSTALLER}" "${BUILT_UNINSTALLER}"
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
  !insertmacro AnnounceFileTypes

  StrCpy $0 '"$INSTDIR\${UNINSTALLER}"'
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
