@echo off
rem Double-click to open the desk. The campaign is kept in the Kronika folder of your home,
rem so that replacing this download with a newer one leaves it alone.
title Kronika
cd /d "%~dp0.."
if not exist "%USERPROFILE%\Kronika" mkdir "%USERPROFILE%\Kronika"
if not defined KRONIKA_DB set "KRONIKA_DB=%USERPROFILE%\Kronika\kronika.db"
set "PYTHON=py -3"
%PYTHON% --version >nul 2>&1 || set "PYTHON=python"
%PYTHON% --version >nul 2>&1 || goto missing
%PYTHON% -m journal serve || pause
exit /b

:missing
echo Kronika needs Python. Install it from https://www.python.org/downloads/ and try again.
pause
