@echo off
rem Runs vwip from an unpacked archive on Windows.
setlocal
set "VWIP_JAVA=java"
if defined JAVA_HOME set "VWIP_JAVA=%JAVA_HOME%\bin\java.exe"

rem Only Java 17 and later know this option.
"%VWIP_JAVA%" --enable-native-access=ALL-UNNAMED -version >nul 2>&1
if errorlevel 1 (
    echo vwip: needs Java 17 or later: put java on the PATH, or set JAVA_HOME 1>&2
    exit /b 3
)

rem A short command ends before the optimising compiler has paid for itself.
set "VWIP_TUNING=-XX:TieredStopAtLevel=1"
for %%c in (bubble load capture) do if "%~1"=="%%c" set "VWIP_TUNING="
if "%~2"=="unpack" set "VWIP_TUNING="
if "%~2"=="serve" set "VWIP_TUNING=-XX:+ExitOnOutOfMemoryError -XX:+DisplayVMOutputToStderr"

"%VWIP_JAVA%" %VWIP_TUNING% -Dsun.misc.unsafe.memory.access=allow %JAVA_OPTS% %VWIP_OPTS% -jar "%~dp0..\lib\vwip.jar" %*
exit /b %ERRORLEVEL%
