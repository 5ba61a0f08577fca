package com.example.desk;

import java.util.List;
import java.util.Map;

import com.example.hidden.OrderId;
import com.example.loud.LoudId;

/** Beans of an application whose ids are declared outside its package. */
public final class Desks {

	private Desks() {
	}

	public static class Sound {

		public void open(OrderId order) {
		}

	}

	public static class Leaking {

		public List<Reply> replies() {
			return List.of();
		}

	}

	public record Reply(Map<String, LoudId[]> ids) {
	}

}
