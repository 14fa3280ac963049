; The Windows installer, for Inno Setup 6.3 or later. build.py --pack defines Version, Folder and Icon.

[Setup]
AppId=Meisho
AppName=Meisho
AppVersion={#Version}
DefaultDirName={autopf}\Meisho
DisableProgramGroupPage=yes
; An office PC's user is seldom its administrator.
PrivilegesRequired=lowest
PrivilegesRequiredOverridesAllowed=commandline
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
; The first version whose programs can ask for UTF-8 paths.
MinVersion=10.0.18362
SetupIconFile={#Icon}
UninstallDisplayIcon={app}\meisho-window.exe
SolidCompression=yes
WizardStyle=modern

[Languages]
Name: "en"; MessagesFile: "compiler:Default.isl"
Name: "ja"; MessagesFile: "compiler:Languages\Japanese.isl"

[Tasks]
Name: "desktopicon"; Description: "{cm:CreateDesktopIcon}"

[InstallDelete]
; An earlier version's libraries must not be loaded by this one. The user's work is kept elsewhere.
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "{#Folder}\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\Meisho"; Filename: "{app}\meisho-window.exe"
Name: "{autodesktop}\Meisho"; Filename: "{app}\meisho-window.exe"; Tasks: desktopicon

[Run]
Filename: "{app}\meisho-window.exe"; Description: "{cm:LaunchProgram,Meisho}"; Flags: nowait postinstall skipifsilent
