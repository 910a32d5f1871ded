"""A finger on the page, as Chromium emulates one."""
from page_case import PageCase


class Touch(PageCase):
    def open_phone(self, link: str) -> None:
        self.open(link, width=390, height=844, ratio=2, touch=True)

    def draw_one_box(self) -> tuple[float, float]:
        """Returns the middle of the box."""
        self.open_phone("paused&boxes=2&tool=edit")
        self.tap("clear")
        x, y = self.place_of("picture")
        self.chromium.touch([(x - 20, y - 20)], [(x, y)], [(x + 20, y + 20)])
        return x, y

    def hold(self, x: float, y: float) -> None:
        self.chromium.send("Input.dispatchTouchEvent", type="touchStart", touchPoints=[{"x": x, "y": y, "id": 0}])
        self.wait_for_text("Lift your finger to delete")

    def test_a_swipe_up_from_a_slider_leaves_it_alone(self) -> None:
        self.open_phone("paused")
        x, y = self.place_of("boxes")
        self.chromium.touch(*[[(x + 60, y - rise)] for rise in range(0, 80, 16)])
        self.assertIn("\n1,000\n", self.text())
        self.chromium.touch([self.place_of("boxes")], [(x - 200, self.place_of("boxes")[1])])
        self.assertNotIn("\n1,000\n", self.text())

    def test_a_long_press_deletes_a_box(self) -> None:
        self.hold(*self.draw_one_box())
        self.chromium.send("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
        self.wait_for_text("Hold a box to delete it")
        self.tap("undo")
        self.assertEqual(len(self.saved_boxes()), 1)

    def test_a_pinch_that_starts_with_a_long_press_deletes_nothing(self) -> None:
        x, y = self.draw_one_box()
        self.hold(x, y)
        self.chromium.touch([(x, y), (x + 60, y)], [(x, y), (x + 90, y)])
        self.wait_for_text("Fit the world")
        self.assertEqual(len(self.saved_boxes()), 1)

    def test_two_taps_aim_a_ray(self) -> None:
        self.open_phone("paused&tool=find&query=ray")
        x, y = self.place_of("picture")
        self.chromium.touch([(x - 100, y)])
        self.wait_for_text("Now tap where it should end")
        self.chromium.touch([(x + 100, y)])
        self.wait_for_text("Tap its start")
