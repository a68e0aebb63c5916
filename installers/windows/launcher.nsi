; "Hat Matrix.exe": starts the tutor with no console window, and passes on its exit status.

!include common.nsh

Icon "${ICON}"
RequestExecutionLevel user
SilentInstall silent

Section
  ${GetParameters} $0
  ClearErrors
  ExecWait '"$EXEDIR\${RUNTIME}\pythonw.exe" -I -B "$EXEDIR\${RUNTIME}\start.py" --ask $0' $1
  ${If} ${Errors}
    MessageBox MB_ICONSTOP "Hat Matrix needs the folder ${RUNTIME} beside it. \
      If it came in a zip file, extract all of it first."
    StrCpy $1 1
  ${EndIf}
  SetErrorLevel $1
SectionEnd
