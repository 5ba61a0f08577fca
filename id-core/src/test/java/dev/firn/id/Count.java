package dev.firn.id;

/** What simulated histories are counted by, to show that they prove something. */
public enum Count {

	HISTORIES, IDS, REFUSALS, TAKEOVERS, CRASHES, DOUBTFUL_WRITES, LOSSES, RECOVERIES,

	DUPLICATE_IDS_REPORTED,

	/** No holder lived to meet the other's record, or that record was lost too. */
	DUPLICATE_IDS_UNWITNESSED,

	DUPLICATE_IDS_HIDDEN_BY_A_CLOCK,

	BACKFILLED_IDS, SPILLS,

	/** Ledgers that were copied, and those whose server was only switched over. */
	LEDGER_COPIES, LEDGER_SWITCHOVERS,

	/** Claims of a number that a backfill had not released. */
	BACKFILLS_DISPLACED,

	COUNTER_NUMBERS, COUNTER_LOSSES, COUNTER_COPIES, COUNTER_LOSSES_WITH_NO_SURVIVOR, DUPLICATE_NUMBERS_REPORTED,

	/** A copy lost more numbers than the leap, or was restored again after its lift. */
	DUPLICATE_NUMBERS_BEYOND_THE_LEAP,

	/**
	 * The loss left no sign, and no node that had seen the counter that far lived to look
	 * again in time.
	 */
	DUPLICATE_NUMBERS_UNWITNESSED

}
