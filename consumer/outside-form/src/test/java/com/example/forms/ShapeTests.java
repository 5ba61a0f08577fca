package com.example.forms;

import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.LongStream;
import java.util.stream.Stream;

import com.fasterxml.jackson.annotation.JsonAnyGetter;
import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonIdentityInfo;
import com.fasterxml.jackson.annotation.JsonIdentityReference;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.annotation.ObjectIdGenerators.PropertyGenerator;
import dev.firn.id.TypedId;
import dev.firn.id.entity.BlockId;
import dev.firn.id.entity.SnowflakeId;
import dev.firn.id.entity.SnowflakeRef;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.skyscreamer.jsonassert.JSONAssert;
import reactor.core.publisher.Mono;

import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.autoconfigure.json.JsonTest;
import org.springframework.context.ApplicationContext;
import org.springframework.core.ResolvableType;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DefaultDataBufferFactory;
import org.springframework.data.projection.SpelAwareProxyProjectionFactory;
import org.springframework.mock.http.MockHttpInputMessage;

import static com.example.forms.OrderController.BIG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatException;

/**
 * Every shape in which an id can be written or read, with Jackson 2 on Boot 3 and Jackson
 * 3 on Boot 4. In the table, {@code ID} is an id as a string, {@code KEPT} an id that
 * stays a number, and any other number is no id.
 */
@JsonTest
@SuppressWarnings("ArrayRecordComponent")
class ShapeTests {

	private final ApplicationContext context;

	private final Json json;

	@Autowired
	ShapeTests(ApplicationContext context) {
		this.context = context;
		this.json = Json.of(context);
	}

	static Stream<Shape> readable() {
		Node node = new Node();
		node.next = node;
		Plain plain = new Plain();
		return Stream.of(new Shape(new Scalars(BIG, BIG, BIG, 3L), "{'ref':ID,'key':ID,'block':ID,'cents':3}"),
				new Shape(new Composed(BIG, new long[] { BIG }), "{'id':ID,'ids':[ID]}"),
				new Shape(new Accessors(), "{'onField':ID,'onGetter':ID}"),
				new Shape(new Created(BIG), "{'renamed':ID}"), new Shape(new Derived(), "{'id':ID}"),
				new Shape(new Primitives(new long[] { BIG }, new long[] { 3 }), "{'ids':[ID],'cents':[3]}"),
				new Shape(new Containers(new Long[] { BIG, null }, List.of(BIG), Set.of(BIG), List.of(BIG)),
						"{'array':[ID,null],'list':[ID],'set':[ID],'iterable':[ID]}"),
				new Shape(new Nested(new long[][] { { BIG } }, List.of(List.of(BIG)), List.of(new long[] { BIG })),
						"{'grid':[[ID]],'lists':[[ID]],'arrays':[[ID]]}"),
				new Shape(new Maps(Map.of("a", BIG), Map.of("a", new long[] { BIG }), Map.of(5L, 3)),
						"{'values':{'a':ID},'arrays':{'a':[ID]},'quantities':{'5':3}}"),
				new Shape(new Optionals(Optional.of(BIG), OptionalLong.of(BIG), OptionalLong.of(3)),
						"{'boxed':ID,'primitive':ID,'cents':3}"),
				new Shape(new Atomics(new AtomicLong(BIG), new AtomicReference<>(BIG), new AtomicLong(3)),
						"{'number':ID,'reference':ID,'cents':3}"),
				new Shape(new Wrapped(BIG), "ID"), new Shape(new WrappedClass(BIG), "ID"),
				new Shape(new Wrappers(new Wrapped(BIG), List.of(new Wrapped(BIG)), new Cents(BIG), new Cents(3)),
						"{'one':ID,'many':[ID],'marked':ID,'cents':3}"),
				new Shape(new Unwrapped(), "{'ref':ID,'key':ID,'block':ID,'cents':3}"),
				new Shape(new Polymorphic(new Variant(BIG, new long[] { BIG })),
						"{'value':{'id':ID,'ids':[ID],'kind':'variant'}}"),
				new Shape(new AsArray(BIG, 3), "[ID,3]"), new Shape(node, "{'id':ID,'cents':3,'next':ID}"),
				new Shape(new Twice(plain, plain), "{'first':{'id':ID,'cents':3},'second':ID}"),
				new Shape(new Kept(BIG, new long[] { BIG }, new Wrapped(BIG), new CustomerId(BIG)),
						"{'id':KEPT,'ids':[KEPT],'wrapped':KEPT,'typed':KEPT}"),
				new Shape(new CustomerId(BIG), "ID"),
				new Shape(
						new Typed(new CustomerId(BIG), List.of(new CustomerId(BIG)), Optional.of(new CustomerId(BIG)),
								new CustomerId[] { new CustomerId(BIG) }, Map.of(new CustomerId(5), 3L)),
						"{'one':ID,'list':[ID],'optional':ID,'array':[ID],'keys':{'5':3}}"));
	}

	static Stream<Shape> writable() {
		Ticket ticket = new Ticket();
		ticket.id = BIG;
		ticket.buyerId = BIG;
		ticket.cents = 3L;
		Counted counted = new Counted();
		return Stream.concat(readable(), Stream.of(
				new Shape(new Streams(Stream.of(BIG), LongStream.of(BIG), List.of(BIG).iterator(), LongStream.of(3)),
						"{'boxed':[ID],'primitive':[ID],'iterator':[ID],'cents':[3]}"),
				new Shape(new Untyped(BIG, new long[] { BIG }, new CustomerId(BIG)), "{'id':ID,'ids':[ID],'typed':ID}"),
				new Shape(new AnyGetter(), "{'a':ID}"), new Shape(new WrappedList(List.of(BIG)), "[ID]"),
				new Shape(new Reference(new Node()), "{'node':ID}"),
				new Shape(List.of(counted, counted), "[{'id':3},3]"), new Shape(new Sparse(new long[0]), "{}"),
				new Shape(new SpelAwareProxyProjectionFactory().createProjection(TicketView.class, ticket),
						"{'buyerId':ID,'cents':3,'id':3}")));
	}

	@ParameterizedTest
	@MethodSource("writable")
	void idsAreStringsAndNothingElseChanges(Shape shape) throws Exception {
		assertWritten(shape, this.json.write(shape.value()));
	}

	@ParameterizedTest
	@MethodSource("readable")
	void idsAreReadFromStringsAndNumbers(Shape shape) throws Exception {
		for (String id : List.of("\"" + BIG + "\"", "" + BIG)) {
			assertWritten(shape, this.json.write(this.json.read(shape.with(id), shape.type())));
		}
	}

	@ParameterizedTest
	@MethodSource("readable")
	void noIdIsRounded(Shape shape) {
		int places = shape.template().split("ID|KEPT", -1).length - 1;
		assertThat(places).isPositive();
		for (int place = 0; place < places; place++) {
			for (String number : List.of(BIG + ".0", "2.62266004713013249E17", "1.5", "1e999999999")) {
				String request = shape.withOnly(place, number);
				assertThatException().as(request).isThrownBy(() -> this.json.read(request, shape.type()));
				assertThatException().as(request).isThrownBy(() -> this.json.readThroughTree(request, shape.type()));
			}
		}
	}

	@ParameterizedTest
	@MethodSource("readable")
	void aMapperThatFindsItsModulesDoesTheSame(Shape shape) throws Exception {
		Json own = Json.findingModules();
		assertWritten(shape, own.write(own.read(shape.with("\"" + BIG + "\""), shape.type())));
	}

	@Test
	void aSmallWholeNumberMayHaveAPointAndOtherLongsAreReadAsBefore() throws Exception {
		assertThat(this.json.read("{\"ref\":5.0,\"key\":5e2,\"cents\":1.5}", Scalars.class))
			.isEqualTo(new Scalars(5, 500L, null, 1L));
	}

	@Test
	void publicIdsAreValuesElementsAndKeys() throws Exception {
		OrderId id = new OrderId(Vectors.NUMBER);
		Public value = new Public(id, List.of(new EventId(Vectors.NUMBER)), Map.of(id, 3L), id);
		String text = "{\"id\":\"%1$s\",\"events\":[\"%2$s\"],\"cents\":{\"%1$s\":3},\"never\":\"%1$s\"}"
			.formatted(Vectors.ORDER, Vectors.EVENT);
		for (Json mapper : List.of(this.json, Json.givenTheBeanThenFindingModules(this.context), Json.findingModules(),
				Json.plain())) {
			JSONAssert.assertEquals(text, mapper.write(value), true);
			assertThat(mapper.read(text, Public.class)).isEqualTo(value);
		}
	}

	@ParameterizedTest
	@ValueSource(strings = { "{'id':8388636672}", "{'id':'8388636672'}", "{'id':{'value':8388636672}}",
			"{'id':[8388636672]}", "{'id':''}", "{'id':true}", "{'never':8388636672}", "{'cents':{'8388636672':3}}" })
	void aHiddenIdIsNeverReadFromItsNumber(String request) {
		assertThatException().isThrownBy(() -> this.json.read(request.replace('\'', '"'), Public.class))
			.withMessageContaining("ord_");
	}

	@Test
	void anotherMapperReadsWhatItStoredButNoRequestWithANumber() throws Exception {
		String stored = "{\"id\":{\"value\":8388636672}}";
		for (Json other : List.of(Json.plain(), Json.findingModules())) {
			assertThat(((Public) other.read(stored, Public.class)).id()).isEqualTo(new OrderId(Vectors.NUMBER));
			assertThatException().isThrownBy(() -> other.read("8388636672", OrderId.class))
				.withMessageContaining("bare");
			assertThatException()
				.isThrownBy(() -> other.converter()
					.read(Public.class, new MockHttpInputMessage(stored.getBytes(StandardCharsets.UTF_8))))
				.withMessageContaining("ord_");
			DataBuffer body = DefaultDataBufferFactory.sharedInstance.wrap(stored.getBytes(StandardCharsets.UTF_8));
			assertThatException()
				.isThrownBy(() -> other.decoder()
					.decodeToMono(Mono.just(body), ResolvableType.forClass(Public.class), null, null)
					.block())
				.withMessageContaining("ord_");
		}
	}

	@Test
	void aSerializerOfTheApplicationsOwnIsLeftInPlace() throws Exception {
		assertThat(Json.withItsOwnSerializer(this.context).write(new OrderId(Vectors.NUMBER))).isEqualTo("null");
	}

	/** As text, since JSON assertions read numbers through a double. */
	private static void assertWritten(Shape shape, String written) throws Exception {
		JSONAssert.assertEquals("[" + shape.with("\"" + BIG + "\"", "\"kept\"") + "]",
				"[" + written.replaceAll("(?<!\")" + BIG, "\"kept\"") + "]", true);
	}

	record Shape(Object value, String template) {

		Class<?> type() {
			return this.value.getClass();
		}

		String with(String id) {
			return with(id, id);
		}

		String with(String id, String kept) {
			return this.template.replace('\'', '"').replace("ID", id).replace("KEPT", kept);
		}

		String withOnly(int place, String number) {
			return new Shape(this.value,
					this.template.replace("KEPT", "ID").replaceFirst("((?:.*?ID){" + place + "}.*?)ID", "$1" + number))
				.with("" + BIG);
		}

		@Override
		public String toString() {
			return type().getSimpleName();
		}

	}

	record Scalars(@SnowflakeRef long ref, @SnowflakeId Long key, @BlockId("n") Long block, Long cents) {
	}

	record Composed(@TicketRef Long id, @TicketRef long[] ids) {
	}

	record Primitives(@SnowflakeRef long[] ids, long[] cents) {
	}

	record Containers(@SnowflakeRef Long[] array, @SnowflakeRef List<Long> list, @SnowflakeRef Set<Long> set,
			@SnowflakeRef Iterable<Long> iterable) {
	}

	record Nested(@SnowflakeRef long[][] grid, @SnowflakeRef List<List<Long>> lists,
			@SnowflakeRef List<long[]> arrays) {
	}

	record Maps(@SnowflakeRef Map<String, Long> values, @SnowflakeRef Map<String, long[]> arrays,
			@SnowflakeRef Map<Long, Integer> quantities) {
	}

	record Optionals(@SnowflakeRef Optional<Long> boxed, @SnowflakeRef OptionalLong primitive, OptionalLong cents) {
	}

	record Atomics(@SnowflakeRef AtomicLong number, @SnowflakeRef AtomicReference<Long> reference, AtomicLong cents) {
	}

	record Streams(@SnowflakeRef Stream<Long> boxed, @SnowflakeRef LongStream primitive,
			@SnowflakeRef Iterator<Long> iterator, LongStream cents) {
	}

	record Untyped(@SnowflakeRef Object id, @SnowflakeRef Object ids, TypedId typed) {
	}

	record Wrapped(@JsonValue @SnowflakeRef long value) {
	}

	record WrappedList(@JsonValue @SnowflakeRef List<Long> values) {
	}

	record Cents(@JsonValue long value) {
	}

	record Wrappers(Wrapped one, List<Wrapped> many, @SnowflakeRef Cents marked, Cents cents) {
	}

	record Sparse(@JsonInclude(JsonInclude.Include.NON_EMPTY) @SnowflakeRef long[] ids) {
	}

	@JsonFormat(shape = JsonFormat.Shape.ARRAY)
	record AsArray(@SnowflakeRef long id, long price) {
	}

	record Kept(@SnowflakeRef @JsonFormat(shape = JsonFormat.Shape.NUMBER) Long id,
			@SnowflakeRef @JsonFormat(shape = JsonFormat.Shape.NUMBER) long[] ids,
			@JsonFormat(shape = JsonFormat.Shape.NUMBER) Wrapped wrapped,
			@JsonFormat(shape = JsonFormat.Shape.NUMBER) CustomerId typed) {
	}

	record Typed(CustomerId one, List<CustomerId> list, Optional<CustomerId> optional, CustomerId[] array,
			Map<CustomerId, Long> keys) {
	}

	record Public(OrderId id, List<EventId> events, Map<OrderId, Long> cents,
			@JsonFormat(shape = JsonFormat.Shape.NUMBER) OrderId never) {
	}

	/** The type comes last, so that Jackson reads the ids from a buffer. */
	@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
	@JsonSubTypes(@JsonSubTypes.Type(value = Variant.class, name = "variant"))
	interface Kind {

	}

	record Variant(@SnowflakeRef long id, @SnowflakeRef long[] ids) implements Kind {
	}

	record Polymorphic(Kind value) {
	}

	record Reference(@JsonIdentityReference(alwaysAsId = true) Node node) {
	}

	static class Twice {

		@JsonIdentityInfo(generator = PropertyGenerator.class, property = "id")
		public Plain first;

		@JsonIdentityInfo(generator = PropertyGenerator.class, property = "id")
		public Plain second;

		Twice() {
		}

		Twice(Plain first, Plain second) {
			this.first = first;
			this.second = second;
		}

	}

	static class Plain {

		@SnowflakeId
		public Long id = BIG;

		public long cents = 3;

	}

	@JsonIdentityInfo(generator = PropertyGenerator.class, property = "id")
	static class Node extends Plain {

		public Node next;

	}

	@JsonIdentityInfo(generator = PropertyGenerator.class, property = "id")
	static class Counted {

		public Long id = 3L;

	}

	static class Accessors {

		@SnowflakeRef
		private long onField = BIG;

		private Long onGetter = BIG;

		public long getOnField() {
			return this.onField;
		}

		public void setOnField(long id) {
			this.onField = id;
		}

		@SnowflakeRef
		public Long getOnGetter() {
			return this.onGetter;
		}

		public void setOnGetter(Long id) {
			this.onGetter = id;
		}

	}

	static class Created {

		public final long renamed;

		@JsonCreator
		Created(@JsonProperty("renamed") @SnowflakeRef long id) {
			this.renamed = id;
		}

	}

	static class WrappedClass {

		@SnowflakeRef
		private final Long value;

		@JsonCreator(mode = JsonCreator.Mode.DELEGATING)
		WrappedClass(Long value) {
			this.value = value;
		}

		@JsonValue
		public Long getValue() {
			return this.value;
		}

	}

	static class Base<K> {

		@SnowflakeId
		public K id;

	}

	static class Derived extends Base<Long> {

		Derived() {
			this.id = BIG;
		}

	}

	static class Unwrapped {

		@JsonUnwrapped
		public Scalars inner = new Scalars(BIG, BIG, BIG, 3L);

	}

	static class AnyGetter {

		@JsonAnyGetter
		@SnowflakeRef
		public Map<String, Long> rest() {
			return Map.of("a", BIG);
		}

	}

}
