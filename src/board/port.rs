//! Finding and opening the board's serial port.

use super::Client;
use crate::error::{Error, Result, refuse};
use serialport::{ErrorKind, SerialPort, SerialPortInfo, SerialPortType};
use std::io;
use std::path::Path;
use std::time::Duration;

pub const BAUD: u32 = 115_200;

/// The FT2232H. Its interface 0 programs the flash, and interface 1 is the UART.
const USB_ID: (u16, u16) = (0x0403, 0x6010);
const UART_INTERFACE: u8 = 1;

/// Connects to the board on the port `name`, or with `auto` to the one that is plugged in.
pub fn connect(name: &str, patience: Duration) -> Result<Client<Box<dyn SerialPort>>> {
    let name = if name == "auto" { choose(present())? } else { name.to_string() };
    let port = serialport::new(&name, BAUD).timeout(patience).open().map_err(|error| cannot_open(&name, &error))?;
    Client::connect(port, &name, patience)
}

fn present() -> Vec<SerialPortInfo> {
    // Without this folder, as in some containers, the search panics.
    if cfg!(target_os = "linux") && !Path::new("/sys/class/tty").is_dir() {
        return Vec::new();
    }
    serialport::available_ports().unwrap_or_default()
}

fn choose(ports: Vec<SerialPortInfo>) -> Result<String> {
    let uarts = ports.into_iter().filter_map(|SerialPortInfo { port_name, port_type }| {
        let SerialPortType::UsbPort(usb) = port_type else { return None };
        // macOS lists each port twice, and ends its name with the interface.
        let is_uart = match port_name.starts_with("/dev/cu.") || port_name.starts_with("/dev/tty.") {
            true => port_name.starts_with("/dev/cu.") && port_name.ends_with('1'),
            false => usb.interface == Some(UART_INTERFACE),
        };
        let says_icebreaker = usb.product.is_some_and(|product| product.contains("iCEBreaker"));
        ((usb.vid, usb.pid) == USB_ID && is_uart).then_some((port_name, says_icebreaker))
    });
    // Many other boards have the same USB chip.
    let (named, others): (Vec<_>, Vec<_>) = uarts.partition(|&(_, says_icebreaker)| says_icebreaker);
    let names: Vec<String> = if named.is_empty() { others } else { named }.into_iter().map(|(name, _)| name).collect();
    match &names[..] {
        [name] => Ok(name.clone()),
        [] => refuse!(
            "found no iCEBreaker (USB id 0403:6010, interface 1); plug one in, name its port with --port, \
             or leave --port out to play without a board"
        ),
        _ => refuse!("found several boards: {}; name one with --port", names.join(", ")),
    }
}

fn cannot_open(name: &str, error: &serialport::Error) -> Error {
    let cause_and_fix = match error.kind() {
        ErrorKind::Io(io::ErrorKind::PermissionDenied) => {
            "permission denied; join the port's group, usually with `sudo usermod -aG dialout $USER`, and log in again"
        }
        ErrorKind::Io(io::ErrorKind::NotFound) => "there is no such port; plug the board in and try --port auto",
        ErrorKind::NoDevice => "another program is using it; close that program",
        _ => &format!("it does not work as a serial port ({error}); try --port auto"),
    };
    Error::Invalid(format!("cannot open {name}: {cause_and_fix}"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use serialport::UsbPortInfo;

    fn usb(name: &str, pid: u16, interface: u8, product: &str) -> SerialPortInfo {
        let (product, interface) = (Some(product.to_string()), Some(interface));
        let usb = UsbPortInfo { vid: 0x0403, pid, serial_number: None, manufacturer: None, product, interface };
        SerialPortInfo { port_name: name.to_string(), port_type: SerialPortType::UsbPort(usb) }
    }

    #[test]
    fn auto_takes_the_uart_of_the_one_board() {
        let icebreaker = |name, interface| usb(name, 0x6010, interface, "iCEBreaker V1.0e");
        let other = |name| usb(name, 0x6010, 1, "Dual RS232-HS");
        let chosen = |ports| choose(ports).unwrap_or_else(|error| error.to_string());

        assert_eq!(chosen(vec![icebreaker("flash", 0), other("other"), icebreaker("uart", 1)]), "uart");
        assert_eq!(chosen(vec![usb("cable", 0x6011, 1, "Quad"), other("unnamed")]), "unnamed");
        let mac = ["/dev/cu.usbserial-ib0", "/dev/tty.usbserial-ib1", "/dev/cu.usbserial-ib1"];
        assert_eq!(chosen(mac.map(|name| icebreaker(name, 1)).into()), mac[2]);
        assert!(chosen(vec![icebreaker("flash", 0)]).starts_with("found no iCEBreaker"));
        assert!(chosen(vec![icebreaker("a", 1), icebreaker("b", 1)]).starts_with("found several boards: a, b;"));
    }

    #[test]
    fn a_permission_error_names_the_group_to_join() {
        let denied = io::Error::from(io::ErrorKind::PermissionDenied).into();
        assert!(cannot_open("port", &denied).to_string().contains("usermod -aG dialout"));
    }
}
