<?xml version="1.0" encoding="utf-8"?>
<!-- It replaces the manifest that dx writes, which cannot ask for the window to shrink for the keyboard. -->
<manifest xmlns:android="http://schemas.android.com/apk/res/android">
  <uses-permission android:name="android.permission.INTERNET" />
  <application
      android:label="@string/app_name"
      android:icon="@mipmap/ic_launcher"
      android:theme="@style/AppTheme"
      android:supportsRtl="true"
      android:extractNativeLibs="true"
      android:allowNativeHeapPointerTagging="false"
      android:networkSecurityConfig="@xml/network_security_config">
    <activity
        android:name="dev.dioxus.main.MainActivity"
        android:exported="true"
        android:windowSoftInputMode="adjustResize"
        android:configChanges="keyboardHidden|orientation|screenLayout|screenSize">
      <meta-data android:name="android.app.lib_name" android:value="main" />
      <meta-data android:name="android.app.func_name" android:value="ANativeActivity_onCreate" />
      <intent-filter>
        <action android:name="android.intent.action.MAIN" />
        <category android:name="android.intent.category.LAUNCHER" />
      </intent-filter>
    </activity>
  </application>
</manifest>
