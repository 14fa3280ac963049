# Installs Meisho as a new user with a Japanese name, and translates a sentence as that user.
# It adds an account, so it is for a throwaway build machine.
param([Parameter(Mandatory)] [string] $Installer)
$ErrorActionPreference = 'Stop'

$name = '翻訳 担当'
$password = ConvertTo-SecureString "Aa1!$(New-Guid)" -AsPlainText -Force
$user = New-LocalUser -Name $name -Password $password
Add-LocalGroupMember -Group Users -Member $user
$credential = [pscredential]::new($name, $password)

function Invoke-AsUser([string] $Program, [string] $Arguments, [hashtable] $Environment = @{}) {
    $process = Start-Process $Program $Arguments -Credential $credential -LoadUserProfile `
        -WorkingDirectory $env:PUBLIC -Environment $Environment -PassThru
    $process.WaitForExit()
    if ($process.ExitCode) { throw "$Program ended with $($process.ExitCode)." }
}

# The first logon makes the user's folder.
Invoke-AsUser $env:ComSpec '/c exit 0'
$folder = (Get-CimInstance Win32_UserProfile -Filter "SID='$($user.SID)'").LocalPath
$local = "$folder\AppData\Local"
$theirs = @{ USERPROFILE = $folder; LOCALAPPDATA = $local; TEMP = "$local\Temp"; TMP = "$local\Temp" }

Copy-Item $Installer "$folder\setup.exe"
Set-Content "$folder\案内.txt" '金閣寺の拝観料は500円です。'
Set-Content "$folder\用語集.csv" '金閣寺,Kinkaku-ji Temple'
Invoke-AsUser "$folder\setup.exe" "/VERYSILENT /SUPPRESSMSGBOXES /DIR=`"$local\Programs\Meisho`"" $theirs
Invoke-AsUser "$local\Programs\Meisho\meisho.exe" `
    "translate `"$folder\案内.txt`" -g `"$folder\用語集.csv`" -o `"$folder\英訳.txt`"" $theirs
$english = Get-Content "$folder\英訳.txt" -Raw
$english
if ($english -notmatch 'Kinkaku-ji Temple' -or $english -notmatch '500 yen') { throw 'The term or the price is missing.' }
