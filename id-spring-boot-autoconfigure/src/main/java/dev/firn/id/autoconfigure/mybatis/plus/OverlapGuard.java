package dev.firn.id.autoconfigure.mybatis.plus;

import java.time.Duration;
import java.time.Instant;
import java.util.List;

import com.baomidou.mybatisplus.core.config.GlobalConfig.Sequence;
import dev.firn.id.IdLayout;
import dev.firn.id.StartRefusedException;
import dev.firn.id.Zone;
import dev.firn.id.autoconfigure.properties.PropertyText;
import dev.firn.id.internal.text.Text;
import org.jspecify.annotations.Nullable;

/**
 * Keeps Firn's ids away from those of MyBatis-Plus's own generator, which has Twitter's
 * layout, with five bits of datacenter and five of worker as its node number.
 */
record OverlapGuard(IdLayout layout, @Nullable Zone zone) {

	private static final IdLayout THEIRS = IdLayout.TWITTER;

	/**
	 * A smaller lead over MyBatis-Plus's ids could be used up by a wrong clock, or by the
	 * time that a deploy takes.
	 */
	private static final Duration LEAST_LEAD = Duration.ofHours(1);

	private static final String WAYS = """
			Take one of two ways:
			  - Set firn.layout.epoch to 2010-01-01, with the default bits. Firn's ids then exceed the old ones.
			  - Set firn.layout.preset to twitter, and firn.node.zone to a zone without the old nodes' numbers,
			    each of which is 32 * datacenter-id + worker-id.""";

	/**
	 * Returns what the operator has to keep true, or refuses.
	 * @param settings what this application would have given MyBatis-Plus's generator
	 */
	String check(Instant now, List<Sequence> settings) {
		String takenOver = "MyBatis-Plus's ASSIGN_ID draws from Firn. ";
		if (this.layout.equals(THEIRS)) {
			Zone apart = requireZone(settings);
			return takenOver + "No node that still makes its own ids may have a number in " + range(apart) + ".";
		}
		long lowest = this.layout.minIdAt(now);
		Duration lead = Duration.between(now, THEIRS.decode(lowest).time());
		if (lead.compareTo(LEAST_LEAD) < 0) {
			throw refusal("needs ids that exceed those of MyBatis-Plus by an hour's worth or more, but " + this.layout
					+ " starts at " + lowest + " now, and MyBatis-Plus at " + THEIRS.minIdAt(now) + ".");
		}
		return takenOver + "A node that still makes its own ids reaches Firn's " + Text.span(lead.toMillis())
				+ " after the first was made, and must stop before then.";
	}

	private Zone requireZone(List<Sequence> settings) {
		Zone own = this.zone;
		if (own == null || (own.first() == 0 && own.last() == THEIRS.nodes() - 1)) {
			throw refusal("has the layout of MyBatis-Plus, and no zone that leaves any node number to it.");
		}
		for (Sequence old : settings) {
			if (old.getDatacenterId() != null && old.getWorkerId() != null) {
				int number = (int) (32 * old.getDatacenterId() + old.getWorkerId());
				if (own.contains(number)) {
					throw refusal("has zone " + own.name() + " (" + range(own) + "), which holds number " + number
							+ " of MyBatis-Plus's datacenter-id and worker-id.");
				}
			}
		}
		return own;
	}

	private static String range(Zone zone) {
		return zone.first() + "-" + zone.last();
	}

	private static StartRefusedException refusal(String problem) {
		return PropertyText.refusal(OnAssignId.KEY, "true", problem, WAYS);
	}

}
