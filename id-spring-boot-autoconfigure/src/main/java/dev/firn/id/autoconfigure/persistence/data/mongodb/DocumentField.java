package dev.firn.id.autoconfigure.persistence.data.mongodb;

import java.util.ArrayList;
import java.util.List;

import com.mongodb.MongoCommandException;
import com.mongodb.MongoExecutionTimeoutException;
import dev.firn.id.autoconfigure.persistence.column.StoredColumn;
import dev.firn.id.internal.text.Text;
import org.bson.Document;
import org.jspecify.annotations.Nullable;

/**
 * A field of a collection's documents, at any depth.
 *
 * @param path the fields on the way to it, and then itself
 */
record DocumentField(Aggregator database, String collection, List<Step> path) implements StoredColumn {

	private static final int UNAUTHORIZED = 13;

	@Override
	public long highest(long limit) {
		try {
			return Math.max(highestNumber(limit), highestText(limit));
		}
		catch (MongoCommandException | MongoExecutionTimeoutException ex) {
			if (ex instanceof MongoExecutionTimeoutException || ex.getCode() == UNAUTHORIZED) {
				throw new Unreadable(Text.causeOf(ex), ex);
			}
			throw ex;
		}
	}

	private long highestNumber(long limit) {
		return first(limit, valuesOfField(), field());
	}

	/** As text, 999 is above 1000. */
	private long highestText(long limit) {
		List<Document> stages = valuesOfField();
		stages.add(new Document("$match", new Document(field(), new Document("$type", "string"))));
		stages.add(project(new Document("$convert",
				new Document("input", "$" + field()).append("to", "long").append("onError", 0))));
		return first(limit, stages, "v");
	}

	private long first(long limit, List<Document> stages, String field) {
		stages.add(new Document("$match", new Document(field, new Document("$gt", 0).append("$lte", limit))));
		stages.add(new Document("$sort", new Document(field, -1)));
		stages.add(new Document("$limit", 1));
		stages.add(project("$" + field));
		Document highest = this.database.first(this.collection, stages);
		return (highest != null) ? highest.get("v", Number.class).longValue() : 0;
	}

	/** A field at the top is left in place, so that its index serves. */
	private String field() {
		return (this.path.size() == 1) ? this.path.get(0).field() : "v";
	}

	/** Returns the stages that make one document of each value. */
	private List<Document> valuesOfField() {
		List<Document> stages = new ArrayList<>();
		if (this.path.size() > 1) {
			for (Step step : this.path) {
				String value = (stages.isEmpty() ? "$" : "$v.") + step.field();
				stages.add(project(step.isMap() ? new Document("$objectToArray", value) : value));
				stages.add(new Document("$unwind", "$v"));
				if (step.isMap()) {
					stages.add(project("$v.v"));
					stages.add(new Document("$unwind", "$v"));
				}
			}
		}
		return stages;
	}

	private static Document project(Object value) {
		return new Document("$project", new Document("v", value));
	}

	@Override
	public String toString() {
		return Text.brief(this.collection + "." + String.join(".", this.path.stream().map(Step::field).toList()));
	}

	/** A field, whose keys are the application's data if it is a map. */
	record Step(String field, boolean isMap) {
	}

	/** One template's collections, through either driver. */
	interface Aggregator {

		/** Runs an aggregation on the primary, within a time limit. */
		@Nullable Document first(String collection, List<Document> stages);

	}

}
