import QtQuick 2.15
import QtQuick.Controls 2.15
import QtQuick.Layouts 1.15

ColumnLayout {
    function saveNote() { say("Saved: " + name.text + ", " + password.length) }

    GridLayout {
        columns: 2
        Label { text: "Name:" }
        TextField { id: name; onAccepted: say("Submitted: " + text) }
        Label { text: "Password:" }
        TextField { id: password; echoMode: TextInput.Password }
        Label { text: "Notes:" }
        ScrollView {
            Layout.preferredWidth: 400
            Layout.preferredHeight: 80
            clip: true
            TextArea {}
        }
        Label { text: "Serial:" }
        TextField { text: "A-007"; readOnly: true }
        Label { text: "Code:" }
        TextField { maximumLength: 4 }
        Label { text: "Stubborn:" }
        TextField { onTextChanged: text = "" }
        Label { text: "Colour:" }
        ComboBox { model: ["Red", "Green", "Blue"]; onActivated: say("Colour: " + currentText) }
        Label { text: "Volume:" }
        Slider { to: 100; value: 10; onMoved: say("Volume: " + value) }
        Label { text: "Count:" }
        SpinBox { value: 1; editable: true; onValueModified: say("Count: " + value) }
    }
    Row {
        CheckBox { text: "Remember"; onToggled: say("Remember: " + (checked ? "on" : "off")) }
        CheckBox { text: "Stuck"; onToggled: checked = false }
        RadioButton { text: "Small"; checked: true }
        RadioButton { text: "Large"; onToggled: say("Size: Large") }
    }
    Row {
        Button { id: save; text: "Save"; onClicked: saveNote() }
        Button { text: "Locked"; enabled: false; onClicked: say("Wrong") }
        Button { text: "Ghost"; visible: false; onClicked: say("Wrong") }
        Button { text: "Delete…"; onClicked: confirm.open() }
    }
    Row {
        Repeater {
            model: ["Billing", "Shipping"]
            GroupBox {
                title: modelData
                Button { text: "Change"; onClicked: say("Changed: " + modelData) }
            }
        }
    }
    Dialog {
        id: confirm
        title: "Confirm"
        modal: true
        anchors.centerIn: parent
        standardButtons: Dialog.Ok | Dialog.Cancel
        onAccepted: say("Deleted")
        onRejected: say("Kept")
        Label { text: "Delete the note?" }
    }
}
