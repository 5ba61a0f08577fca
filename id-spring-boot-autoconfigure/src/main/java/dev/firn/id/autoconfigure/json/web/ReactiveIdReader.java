package dev.firn.id.autoconfigure.json.web;

import java.nio.charset.StandardCharsets;
import java.util.Map;

import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

import org.springframework.core.MethodParameter;
import org.springframework.core.ResolvableType;
import org.springframework.core.codec.Decoder;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.http.MediaType;
import org.springframework.http.codec.DecoderHttpMessageReader;
import org.springframework.http.codec.HttpMessageReader;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpRequestDecorator;
import org.springframework.http.server.reactive.ServerHttpResponse;

/** Checks a request body that is only ids. WebFlux has no advice for one. */
final class ReactiveIdReader<T> extends DecoderHttpMessageReader<T> {

	private ReactiveIdReader(Decoder<T> decoder) {
		super(decoder);
	}

	/** Returns any other reader than Spring's own for JSON as it is. */
	static HttpMessageReader<?> inPlaceOf(HttpMessageReader<?> reader) {
		return (reader instanceof DecoderHttpMessageReader<?> plain
				&& plain.getClass() == DecoderHttpMessageReader.class
				&& plain.canRead(ResolvableType.forClass(Long.class), MediaType.APPLICATION_JSON))
						? new ReactiveIdReader<>(plain.getDecoder()) : reader;
	}

	@Override
	public Flux<T> read(ResolvableType declared, ResolvableType element, ServerHttpRequest request,
			ServerHttpResponse response, Map<String, Object> hints) {
		return super.read(declared, element, checked(declared, element, request), response, hints);
	}

	@Override
	public Mono<T> readMono(ResolvableType declared, ResolvableType element, ServerHttpRequest request,
			ServerHttpResponse response, Map<String, Object> hints) {
		return super.readMono(declared, element, checked(declared, element, request), response, hints);
	}

	private static ServerHttpRequest checked(ResolvableType declared, ResolvableType element,
			ServerHttpRequest request) {
		if (!(declared.getSource() instanceof MethodParameter parameter && BareIdCheck.appliesTo(parameter, element))) {
			return request;
		}
		return new ServerHttpRequestDecorator(request) {
			@Override
			public Flux<DataBuffer> getBody() {
				BareIdCheck check = new BareIdCheck();
				return super.getBody().doOnNext((piece) -> check.accept(piece.toString(StandardCharsets.ISO_8859_1)))
					.doOnComplete(check::finish)
					.doOnDiscard(DataBuffer.class, DataBufferUtils::release);
			}
		};
	}

}
