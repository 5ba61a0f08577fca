package dev.firn.id.autoconfigure.node;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

import dev.firn.id.StartRefusedException;
import dev.firn.id.internal.host.HostName;
import dev.firn.id.internal.text.Text;

import org.springframework.boot.cloud.CloudPlatform;
import org.springframework.core.env.Environment;

/** The {@code ordinal} source: the number at the end of the host name. */
public final class HostOrdinal {

	private static final Pattern ORDINAL = Pattern.compile("(?<!\\d)\\d{1,9}$");

	/** A Deployment's pod or a Docker container, whose name ends in a digit by chance. */
	private static final Pattern RANDOM_NAME = Pattern
		.compile(".+-[b-df-hj-np-tv-xz24-9]{8,10}-[b-df-hj-np-tv-xz24-9]{5}|[0-9a-f]{12}");

	private static final Pattern STATEFUL_POD = Pattern.compile(".+-(0|[1-9]\\d*)");

	/**
	 * What only looks like that: the five random characters of any other controller's pod
	 * when all are digits, and a machine named for its address, as with hostNetwork.
	 */
	private static final Pattern LOOK_ALIKE = Pattern.compile(".*[24-9]{5}|ip(-\\d{1,3}){4}");

	private HostOrdinal() {
	}

	/** Inside Kubernetes, only a StatefulSet keeps two pods from having one ordinal. */
	static String hostName(Environment environment) {
		String name = ownName(environment);
		if (environment.getProperty("KUBERNETES_SERVICE_HOST", "").isBlank()
				&& !CloudPlatform.KUBERNETES.isActive(environment)) {
			return name;
		}
		String label = firstLabel(name);
		// Its host name is like a StatefulSet's, but every run of the Job starts at 0.
		boolean indexedJob = environment.containsProperty("JOB_COMPLETION_INDEX");
		if (indexedJob || !STATEFUL_POD.matcher(label).matches() || LOOK_ALIKE.matcher(label).matches()) {
			throw new StartRefusedException(reads(name) + "which is not the name of a StatefulSet's pod"
					+ (indexedJob ? " but of an indexed Job's" : "") + ", so another pod can get the same number.",
					"Run the application as a StatefulSet without hostNetwork, or let jdbc, redis or zookeeper assign "
							+ "the number.");
		}
		return name;
	}

	private static String ownName(Environment environment) {
		return HostName.find(environment::getProperty)
			.orElseThrow(() -> new StartRefusedException(
					"firn.node.source: 'ordinal' needs the host name, which is not known.",
					"Set the environment variable HOSTNAME.")
				.about("firn.node.source"));
	}

	/** Returns the number that the host name gives, counting from {@code first}. */
	public static int number(String hostName, int first, int last) {
		String label = firstLabel(hostName);
		Matcher ordinal = ORDINAL.matcher(label);
		String source = reads(hostName);
		if (!ordinal.find() || RANDOM_NAME.matcher(label).matches()) {
			throw new StartRefusedException(source + "which does not end in an ordinal.",
					"Run the application as a StatefulSet, whose pods are named like orders-0, or choose another source.");
		}
		int offset = Integer.parseInt(ordinal.group());
		if (offset > last - first) {
			throw new StartRefusedException(
					source + "whose ordinal " + offset + " does not fit the node numbers " + first + "-" + last + ".",
					"Use ordinals from 0 to " + (last - first) + ", or widen the zone or the layout's node-bits.");
		}
		return first + offset;
	}

	private static String firstLabel(String hostName) {
		return hostName.split("\\.", 2)[0];
	}

	private static String reads(String hostName) {
		return "firn.node.source: 'ordinal' reads the host name '" + Text.brief(hostName) + "', ";
	}

}
