package dev.firn.id.autoconfigure.node;

import java.math.BigInteger;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

import dev.firn.id.IdLayout;
import dev.firn.id.StartRefusedException;
import dev.firn.id.autoconfigure.properties.PropertyText;

/**
 * The {@code address} source: this host's offset within a network. It looks up no name.
 */
public final class HostAddress {

	private static final Pattern CIDR = Pattern
		.compile("(?:(?<v4>\\d{1,3}(?:\\.\\d{1,3}){3})|(?<v6>[0-9a-fA-F]*:[0-9a-fA-F:]+))/(?<prefix>\\d{1,3})");

	private HostAddress() {
	}

	static List<InetAddress> localAddresses() {
		try {
			return NetworkInterface.networkInterfaces().flatMap(NetworkInterface::inetAddresses).toList();
		}
		catch (SocketException ex) {
			throw new StartRefusedException(
					"firn.node.source: 'address' cannot list this host's addresses. " + ex.getMessage(),
					"Choose another source.", ex)
				.about("firn.node.source");
		}
	}

	public static int number(String network, List<InetAddress> addresses, IdLayout layout) {
		Matcher cidr = CIDR.matcher(network);
		byte[] base = cidr.matches() ? bytes(cidr) : new byte[0];
		int hostBits = (base.length > 0) ? 8 * base.length - Integer.parseInt(cidr.group("prefix")) : -1;
		if (hostBits < 0) {
			throw refusal(network, "is not a network.", "Use CIDR notation, such as 10.0.4.0/22.");
		}
		if (hostBits > layout.nodeBits()) {
			throw refusal(network,
					"has " + hostBits + " host bits, which do not fit " + layout.nodeBits() + " node bits.",
					"Use a network of /" + (8 * base.length - layout.nodeBits())
							+ " or smaller that holds all nodes, or choose another source.");
		}
		BigInteger start = new BigInteger(1, base).shiftRight(hostBits).shiftLeft(hostBits);
		List<Integer> offsets = addresses.stream()
			.map(InetAddress::getAddress)
			.filter((address) -> address.length == base.length)
			.map((address) -> new BigInteger(1, address).subtract(start))
			.filter((offset) -> offset.signum() >= 0 && offset.bitLength() <= hostBits)
			.map(BigInteger::intValue)
			.distinct()
			.toList();
		if (offsets.size() != 1) {
			throw refusal(network,
					"holds " + offsets.size() + " of this host's addresses "
							+ addresses.stream().map(InetAddress::getHostAddress).toList() + ".",
					"Name a network in which each node has exactly one address.");
		}
		return offsets.get(0);
	}

	/** Returns no bytes if the address is malformed. */
	private static byte[] bytes(Matcher cidr) {
		if (cidr.group("v6") != null) {
			try {
				// Brackets make it a literal, which is never looked up.
				return InetAddress.getByName("[" + cidr.group("v6") + "]").getAddress();
			}
			catch (UnknownHostException ex) {
				return new byte[0];
			}
		}
		String[] octets = cidr.group("v4").split("\\.", -1);
		byte[] bytes = new byte[octets.length];
		for (int i = 0; i < bytes.length; i++) {
			int octet = Integer.parseInt(octets[i]);
			if (octet > 255) {
				return new byte[0];
			}
			bytes[i] = (byte) octet;
		}
		return bytes;
	}

	private static StartRefusedException refusal(String network, String problem, String remedy) {
		return PropertyText.refusal("firn.node.network", network, problem, remedy);
	}

}
