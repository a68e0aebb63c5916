; "Uninstall Hat Matrix.exe". NSIS's own kind of uninstaller starts a copy of itself and exits
; with 0 at once, so a script could not tell that it had refused. This one does the work in place.

!include common.nsh
!include installed.nsh

Icon "${ICON}"
Caption "Uninstall Hat Matrix"
SubCaption 3 " "
BrandingText "Hat Matrix ${VERSION}"
RequestExecutionLevel highest
AutoCloseWindow true
Page instfiles

; A running program cannot delete itself, so a copy in the temporary folder does that last step.
Function SweepIfAsked
  ReadEnvStr $0 HATMATRIX_UNINSTALLED
  ${If} $0 != ""
    ${For} $1 1 300
      ${If} ${FileExists} "$0\${RUNTIME}\*.*"
        ; It has been installed again meanwhile.
        ${Break}
      ${EndIf}
      Delete "$0\${UNINSTALLER}"
      ${IfNot} ${FileExists} "$0\${UNINSTALLER}"
        RMDir $0
        ${Break}
      ${EndIf}
      Sleep 100
    ${Next}
    Delete /REBOOTOK $EXEPATH
    SetErrorLevel 0
    Quit
  ${EndIf}
FunctionEnd

Function .onInit
  ; The current folder could not be removed.
  SetOutPath $TEMP
  Call SweepIfAsked
  ; Both kinds of install may be present. This one is whichever has our folder.
  ReadRegStr $0 HKLM "${UNINSTALL_KEY}" InstallLocation
  ${If} $0 == $EXEDIR
    UserInfo::GetAccountType
    Pop $0
    ${If} $0 != Admin
      !insertmacro GiveUp "${ADMINISTRATORS_ONLY}" 2
    ${EndIf}
    SetShellVarContext all
  ${EndIf}
  ${If} ${Cmd} `MessageBox MB_OKCANCEL "Remove Hat Matrix from $EXEDIR?" /SD IDOK IDCANCEL`
    SetErrorLevel 1
    Quit
  ${EndIf}
FunctionEnd

Section
  !insertmacro RemoveFrom $EXEDIR
  Delete "${SHORTCUT}"
  DeleteRegKey SHCTX "${EXTENSION_KEY}"
  DeleteRegKey SHCTX "${DOCUMENT_KEY}"
  DeleteRegKey SHCTX "${UNINSTALL_KEY}"
  !insertmacro AnnounceFileTypes

  GetTempFileName $0
  CopyFiles /SILENT $EXEPATH "$0.exe"
  Delete $0
  System::Call 'kernel32::SetEnvironmentVariable(t "HATMATRIX_UNINSTALLED", t "$EXEDIR")'
  Exec '"$0.exe" /S'
  SetErrorLevel 0
SectionEnd
